modules += {
  'name': 'sound',
  'sources': files('sound/decoder.c', 'sound/sound.c'),
  'dependencies': dependency('sndfile'),
}
modules += {'name': 'png', 'sources': files('png/png.c'), 'dependencies': dependency('spng')}
