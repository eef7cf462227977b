modules += {
  'name': 'render-gl',
  'sources': files('gl/atlas.c', 'gl/context.c', 'gl/gl.c', 'gl/program.c'),
  'dependencies': dependency('epoxy'),
}
subdir('soft')
