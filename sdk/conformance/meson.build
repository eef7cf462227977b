conformance_sources = files(
  'audio.c',
  'dialog.c',
  'module.c',
)
