modules += {
  'name': 'sound',
  'sources': files('sound/decoder.c', 'sound/sound.c'),
  'dependencies': dependency('sndfile'),
}
modules += {'name': 'png', 'sources': files('png/png.c'), 'dependencies': dependency('spng')}
modules += {'name': 'jpeg', 'sources': files('jpeg/jpeg.c', 'jpeg/orientation.c'), 'dependencies': dependency('libturbojpeg')}
modules += {
  'name': 'font',
  'sources': files(
    'font/atlas.c', 'font/cache.c', 'font/faces.c', 'font/font.c', 'font/letters.c', 'font/typesetter.c',
  ),
  'dependencies': [
    dependency('fontconfig', include_type: 'system'),
    dependency('freetype2', include_type: 'system'),
    dependency('fribidi', include_type: 'system'),
    dependency('harfbuzz', include_type: 'system'),
    dependency('libunibreak'),
  ],
}
