modules += {
  'name': 'render-gl',
  'sources': files('gl/atlas.c', 'gl/context.c', 'gl/gl.c', 'gl/program.c', 'gl/stream.c'),
  'dependencies': dependency('epoxy'),
}
subdir('soft')
modules += {
  'name': 'render',
  'sources': files(
    'front/boxes.c', 'front/draw_list.c', 'front/ears.c', 'front/images.c', 'front/labels.c', 'front/meshes.c',
    'front/passes.c', 'front/paths.c', 'front/render.c', 'front/sprites.c', 'front/views.c',
  ),
}
