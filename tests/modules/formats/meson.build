suites += {
  'name': 'sound',
  'sources': files('sound_test.c', '../audio/recording.c'),
  'dependencies': dependency('sndfile'),
}
