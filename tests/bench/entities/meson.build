benches += {'name': 'entities', 'sources': files('crowd.c', 'entities.c')}
test_modules += {'name': 'drift', 'sources': files('module.c')}
