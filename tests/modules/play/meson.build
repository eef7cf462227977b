suites += {'name': 'motion', 'sources': files('motion_test.c')}
