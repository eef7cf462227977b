busy_game = files('busy_game.c')
foreach topic : ['slots', 'state']
  suites += {'name': 'save-' + topic, 'sources': [busy_game, files(topic + '_test.c')]}
endforeach
