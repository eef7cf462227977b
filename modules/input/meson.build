modules += {
  'name': 'input',
  'sources': files(
    'front/actions.c', 'front/bindings.c', 'front/controls.c', 'front/declarations.c', 'front/devices.c',
    'front/frame.c', 'front/functions.c', 'front/hands.c', 'front/input.c', 'front/rebind.c', 'front/scopes.c',
    'front/touch.c',
  ),
}
modules += {
  'name': 'input-glfw',
  'sources': files('glfw/canvas.c', 'glfw/devices.c', 'glfw/window.c'),
  'dependencies': [dependency('glfw3'), dependency('epoxy')],
}
modules += {'name': 'input-null', 'sources': files('null/null.c')}
