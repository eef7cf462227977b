conformance_sources = files(
  'audio.c',
  'dialog.c',
  'collision.c',
  'input.c',
  'module.c',
  'save.c',
  'render.c',
)
render_easel = files('render_easel.c', 'render_reference.c') # Tests use it too.
conformance_sources += render_easel
