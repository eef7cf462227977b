canvas = [render_easel, files('canvas.c')]
suites += {'name': 'render-front', 'sources': files('front_test.c', '../scene/picture.c')}
suites += {'name': 'render-backends', 'sources': [canvas, files('backends_test.c', 'wrong_backend.c')]}
suites += {'name': 'render-gl', 'sources': [canvas, files('gl_test.c')], 'dependencies': dependency('epoxy')}
suites += {'name': 'render-soft', 'sources': [canvas, files('soft_test.c')]}
suites += {'name': 'render-swap', 'sources': [canvas, files('swap_test.c')]}
suites += {'name': 'render-calls', 'sources': files('calls_test.c', '../scene/picture.c')}
test_modules += {'name': 'sketch', 'sources': files('sketch.c')}
