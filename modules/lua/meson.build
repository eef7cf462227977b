modules += {
  'name': 'lua',
  'sources': files(
    'module.c', 'dispatch.c', 'instances.c', 'scripts.c',
    'bindings/api.c', 'bindings/convert.c', 'bindings/edit.c', 'bindings/entity.c', 'bindings/freeze.c',
    'bindings/vector.c', 'bindings/view.c',
    'sandbox/globals.c', 'sandbox/heap.c', 'sandbox/keys.c', 'sandbox/pattern.c', 'sandbox/sandbox.c',
    'sandbox/source.c', 'sandbox/strings.c', 'sandbox/tables.c', 'sandbox/watchdog.c',
  ),
  'dependencies': [dependency('lua5.4', include_type: 'system'), dependency('threads')],
  'c_args': ['-fno-plt'], # Each field that a script touches costs several calls into Lua.
}
