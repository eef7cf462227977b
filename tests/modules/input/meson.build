test_modules += {'name': 'input-fake', 'sources': files('../../support/fake_input.c')}
test_modules += {'name': 'menu-probe', 'sources': files('menu_probe.c')}
test_modules += {
  'name': 'input-spoiled',
  'sources': [input_sdl_sources, files('spoiled.c')],
  'dependencies': input_sdl_libraries,
  'c_args': '-Dtn_module_entry=real_entry',
}

suites += {'name': 'input-actions', 'sources': files('actions_test.c')}
suites += {'name': 'input-devices', 'sources': files('devices_test.c')}
suites += {'name': 'input-menus', 'sources': files('menus_test.c')}
suites += {'name': 'input-shaping', 'sources': files('shaping_test.c')}

desk = files('desk.c')
x11 = dependency('x11')
suites += {'name': 'input-windows', 'sources': [desk, files('windows_test.c')], 'dependencies': x11}
suites += {'name': 'input-sdl', 'sources': [desk, files('sdl_test.c')], 'dependencies': [x11, dependency('sdl2')]}
suites += {
  'name': 'input-glfw',
  'sources': [desk, files('glfw_test.c')],
  'dependencies': [x11, dependency('epoxy'), dependency('glfw3')],
}
