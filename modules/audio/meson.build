modules += {'name': 'audio', 'sources': files('front/audio.c', 'front/buses.c', 'front/tracks.c', 'front/voices.c')}
modules += {'name': 'audio-null', 'sources': files('null/null.c')}
modules += {'name': 'audio-openal', 'sources': files('openal/openal.c'), 'dependencies': dependency('openal')}
