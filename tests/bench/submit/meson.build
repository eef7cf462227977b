benches += {
  'name': 'submit',
  'sources': files('sdl.c', 'submit.c'),
  'dependencies': dependency('sdl2', include_type: 'system'),
}
