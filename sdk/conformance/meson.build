conformance_sources = files(
  'audio.c',
  'dialog.c',
  'collision.c',
  'module.c',
  'save.c',
)
