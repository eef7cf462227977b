modules += {'name': 'motion', 'sources': files('motion/crowd.c', 'motion/module.c', 'motion/walls.c')}
