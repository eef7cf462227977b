modules += {
  'name': 'input',
  'sources': files(
    'front/actions.c', 'front/bindings.c', 'front/controls.c', 'front/declarations.c', 'front/devices.c',
    'front/frame.c', 'front/functions.c', 'front/hands.c', 'front/input.c', 'front/rebind.c', 'front/scopes.c',
    'front/text.c', 'front/touch.c', 'front/window.c',
  ),
}
modules += {'name': 'window-plan', 'sources': files('plan/plan.c')}
modules += {
  'name': 'input-glfw',
  'sources': files('glfw/canvas.c', 'glfw/devices.c', 'glfw/pads.c', 'glfw/window.c'),
  'dependencies': [dependency('glfw3'), dependency('epoxy')],
}
input_sdl_sources = files('sdl/devices.c', 'sdl/pads.c', 'sdl/window.c', 'sdl/x11.c')
input_sdl_libraries = [dependency('sdl2'), dependency('x11')]
modules += {'name': 'input-sdl', 'sources': input_sdl_sources, 'dependencies': input_sdl_libraries}
modules += {'name': 'input-null', 'sources': files('null/null.c')}
