suites += {'name': 'motion', 'sources': files('motion_test.c')}
suites += {'name': 'travel', 'sources': files('travel_test.c')}
suites += {'name': 'tags', 'sources': files('tags_test.c')}
