modules += {
  'name': 'sound',
  'sources': files('sound/decoder.c', 'sound/sound.c'),
  'dependencies': dependency('sndfile'),
}
