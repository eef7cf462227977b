foreach topic : ['conversation', 'story']
  suites += {'name': 'dialog-' + topic, 'sources': files(topic + '_test.c')}
endforeach
foreach topic : ['corpus', 'faults', 'game', 'language']
  suites += {'name': 'ink-' + topic, 'sources': files('ink' / topic + '_test.c', 'ink/playing.c')}
endforeach
suites += {'name': 'dialog-backends', 'sources': files('backends_test.c')}
suites += {'name': 'dialog-box', 'sources': files('box_test.c', '../scene/picture.c')}
suites += {'name': 'dialog-pages', 'sources': files('pages_test.c', '../scene/picture.c')}
foreach name : ['echo', 'spoiled']
  test_modules += {'name': 'dialog-' + name, 'sources': files(name + '.c')}
endforeach
