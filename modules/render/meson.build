modules += {
  'name': 'render-gl',
  'sources': files('gl/atlas.c', 'gl/context.c', 'gl/gl.c', 'gl/program.c'),
  'dependencies': dependency('epoxy'),
}
subdir('soft')
modules += {
  'name': 'render',
  'sources': files('front/draw_list.c', 'front/images.c', 'front/labels.c', 'front/pictures.c', 'front/render.c'),
}
