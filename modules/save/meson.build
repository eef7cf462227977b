modules += [
  {'name': 'save', 'sources': files('front/save.c')},
  {'name': 'save-json', 'sources': files('json/json.c')},
]
