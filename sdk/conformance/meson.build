conformance_sources = files(
  'module.c',
)
