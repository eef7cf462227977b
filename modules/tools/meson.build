modules += {'name': 'overlay', 'sources': files('overlay/overlay.c', 'overlay/page.c', 'overlay/problems.c')}
