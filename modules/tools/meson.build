modules += {'name': 'overlay', 'sources': files('overlay/overlay.c', 'overlay/page.c', 'overlay/problems.c')}
modules += {'name': 'console', 'sources': files('console/commands.c', 'console/input.c', 'console/module.c')}
