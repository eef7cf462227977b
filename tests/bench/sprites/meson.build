benches += {
  'name': 'sprites',
  'sources': files('llvmpipe.c', 'pixman.c', 'sprites.c'),
  'dependencies': [dependency('epoxy'), dependency('pixman-1')],
}
