foreach topic : ['box', 'conversation', 'story']
  suites += {'name': 'dialog-' + topic, 'sources': files(topic + '_test.c')}
endforeach
