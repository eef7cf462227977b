modules += {
  'name': 'audio',
  'sources': files(
    'front/buses.c', 'front/functions.c', 'front/hearing.c', 'front/module.c', 'front/music.c', 'front/schemas.c',
    'front/tracks.c', 'front/voices.c',
  ),
}
modules += {'name': 'audio-null', 'sources': files('null/null.c')}
modules += {'name': 'audio-openal', 'sources': files('openal/openal.c'), 'dependencies': dependency('openal')}
modules += {
  'name': 'audio-sdl',
  'sources': files('sdl/mixer.c', 'sdl/sdl.c'),
  'dependencies': dependency('sdl2', include_type: 'system'),
}
