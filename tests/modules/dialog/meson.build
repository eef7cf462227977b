foreach topic : ['box', 'conversation', 'story']
  suites += {'name': 'dialog-' + topic, 'sources': files(topic + '_test.c')}
endforeach
foreach topic : ['corpus']
  suites += {'name': 'ink-' + topic, 'sources': files('ink' / topic + '_test.c', 'ink/playing.c')}
endforeach
