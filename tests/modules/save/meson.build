busy_game = files('busy_game.c')
foreach topic : ['slots', 'state']
  suites += {'name': 'save-' + topic, 'sources': [busy_game, files(topic + '_test.c')]}
endforeach
foreach topic : ['autosave', 'failures', 'kept']
  suites += {'name': 'save-' + topic, 'sources': [busy_game, files('yard.c', topic + '_test.c')]}
endforeach
suites += {'name': 'save-stores', 'sources': files('stores_test.c', 'yard.c'), 'dependencies': dependency('sqlite3')}
test_modules += {'name': 'save-faulty', 'sources': files('faulty.c')}
