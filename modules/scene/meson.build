modules += {'name': 'camera', 'sources': files('camera/camera.c')}
modules += {'name': 'screen', 'sources': files('screen/screen.c')}
modules += {'name': 'shapes', 'sources': files('shapes/shapes.c')}
modules += {'name': 'sprites', 'sources': files('sprites/animation.c', 'sprites/sheets.c', 'sprites/sprites.c')}
modules += {'name': 'text', 'sources': files('text/text.c')}
modules += {'name': 'transform', 'sources': files('transform/transform.c')}
