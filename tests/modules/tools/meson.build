suites += {'name': 'overlay', 'sources': files('overlay_test.c', '../scene/picture.c')}
suites += {'name': 'console', 'sources': files('console_test.c')}
