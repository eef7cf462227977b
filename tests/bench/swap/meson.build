benches += {'name': 'swap', 'sources': files('swap.c')}
