modules += {'name': 'input-null', 'sources': files('null/null.c')}
