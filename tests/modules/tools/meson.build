suites += {'name': 'overlay', 'sources': files('overlay_test.c', '../scene/picture.c')}
