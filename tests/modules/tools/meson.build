suites += {'name': 'overlay', 'sources': files('overlay_test.c', '../scene/picture.c')}
suites += {'name': 'console', 'sources': files('console_test.c')}
suites += {'name': 'replay', 'sources': [busy_game, files('replay_test.c')]}
suites += {'name': 'settings', 'sources': files('settings_test.c')}
test_modules += {'name': 'knobs', 'sources': files('knobs.c')}
