test_modules += {'name': 'audio-spoilt', 'sources': files('spoilt.c')}

suites += {'name': 'audio-device', 'sources': files('device_test.c')}
foreach topic : ['backends', 'mixing', 'music', 'voices']
  suites += {
    'name': 'audio-' + topic,
    'sources': files(topic + '_test.c', 'listening.c', 'recording.c'),
    'dependencies': dependency('sndfile'),
  }
endforeach
