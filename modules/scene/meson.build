modules += {'name': 'camera', 'sources': files('camera/camera.c', 'camera/views.c')}
modules += {'name': 'effects', 'sources': files('effects/effects.c')}
modules += {'name': 'screen', 'sources': files('screen/screen.c')}
modules += {'name': 'shapes', 'sources': files('shapes/mesh.c', 'shapes/shapes.c')}
modules += {'name': 'sprites', 'sources': files('sprites/animation.c', 'sprites/sheets.c', 'sprites/sprites.c')}
modules += {'name': 'text', 'sources': files('text/links.c', 'text/text.c')}
modules += {'name': 'transform', 'sources': files('transform/transform.c')}
