benches += {'name': 'start', 'sources': files('start.c'), 'dependencies': [dependency('glfw3'), dependency('epoxy')]}
