test_modules += {'name': 'input-fake', 'sources': files('../../support/fake_input.c')}
test_modules += {'name': 'menu-probe', 'sources': files('menu_probe.c')}

suites += {'name': 'input-actions', 'sources': files('actions_test.c')}
suites += {'name': 'input-devices', 'sources': files('devices_test.c')}
suites += {'name': 'input-menus', 'sources': files('menus_test.c')}
suites += {
  'name': 'input-glfw',
  'sources': files('glfw_test.c'),
  'dependencies': [dependency('epoxy'), dependency('glfw3'), dependency('x11')],
}
