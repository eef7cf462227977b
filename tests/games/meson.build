suites += {'name': 'window', 'sources': files('window_test.c', 'onlooker.c'), 'dependencies': dependency('x11')}
