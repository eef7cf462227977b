suites += {
  'name': 'sound',
  'sources': files('sound_test.c', '../audio/recording.c'),
  'dependencies': dependency('sndfile'),
}
suites += {'name': 'png', 'sources': files('png_test.c'), 'dependencies': [dependency('spng'), dependency('zlib')]}
suites += {'name': 'jpeg', 'sources': files('jpeg_test.c'), 'dependencies': dependency('libturbojpeg')}
