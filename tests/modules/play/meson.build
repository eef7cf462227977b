suites += {'name': 'motion', 'sources': files('motion_test.c'), 'c_args': '-DBACKEND="grid"'}
suites += {'name': 'motion-chipmunk', 'sources': files('motion_test.c'), 'c_args': '-DBACKEND="chipmunk"'}
suites += {'name': 'travel', 'sources': files('travel_test.c')}
suites += {'name': 'tags', 'sources': files('tags_test.c')}
