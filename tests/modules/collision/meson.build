suites += {'name': 'collision', 'sources': files('collision_test.c')}
suites += {'name': 'collision-backend', 'sources': files('backend_test.c')}
