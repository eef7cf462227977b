conformance_sources = files(
  'audio.c',
  'dialog.c',
  'collision.c',
  'input.c',
  'module.c',
  'save.c',
)
