suites += {'name': 'render-front', 'sources': files('front_test.c', '../scene/picture.c')}
