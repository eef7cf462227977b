benches += {'name': 'reload', 'sources': files('mods.c', 'reload.c'), 'dependencies': dependency('x11')}
