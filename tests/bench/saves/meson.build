benches += {'name': 'saves', 'sources': files('saves.c')}
