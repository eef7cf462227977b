modules += {'name': 'motion', 'sources': files('motion/crowd.c', 'motion/haste.c', 'motion/module.c', 'motion/walls.c')}
modules += {'name': 'tags', 'sources': files('tags/tags.c')}
modules += {'name': 'travel', 'sources': files('travel/travel.c')}
