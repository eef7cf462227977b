suites += {'name': 'audio-device', 'sources': files('device_test.c')}
foreach topic : ['mixing', 'voices']
  suites += {
    'name': 'audio-' + topic,
    'sources': files(topic + '_test.c', 'loopback.c', 'recording.c'),
    'dependencies': [dependency('openal'), dependency('sndfile')],
  }
endforeach
