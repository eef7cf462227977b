conformance_sources = files(
  'dialog.c',
  'module.c',
)
