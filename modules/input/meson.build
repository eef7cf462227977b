modules += {
  'name': 'input',
  'sources': files('front/bindings.c', 'front/controls.c', 'front/devices.c', 'front/functions.c', 'front/input.c'),
}
modules += {
  'name': 'input-glfw',
  'sources': files('glfw/canvas.c', 'glfw/devices.c', 'glfw/window.c'),
  'dependencies': [dependency('glfw3'), dependency('epoxy')],
}
modules += {'name': 'input-null', 'sources': files('null/null.c')}
