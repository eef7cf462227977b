suites += {'name': 'render-front', 'sources': files('front_test.c', '../scene/picture.c')}
suites += {'name': 'render-backends', 'sources': files('backends_test.c', 'canvas.c', 'reference.c')}
suites += {'name': 'render-gl', 'sources': files('gl_test.c', 'canvas.c'), 'dependencies': dependency('epoxy')}
suites += {'name': 'render-soft', 'sources': files('soft_test.c', 'canvas.c')}
suites += {'name': 'render-swap', 'sources': files('swap_test.c', 'canvas.c')}
suites += {'name': 'render-calls', 'sources': files('calls_test.c', '../scene/picture.c')}
test_modules += {'name': 'sketch', 'sources': files('sketch.c')}
