suites += {'name': 'collision', 'sources': files('collision_test.c')}
suites += {'name': 'collision-backend', 'sources': files('backend_test.c')}
suites += {'name': 'collision-settling', 'sources': files('settling_test.c')}
suites += {'name': 'collision-shapes', 'sources': files('shapes_test.c')}
test_modules += {'name': 'collision-spoilt', 'sources': files('spoilt.c')}
