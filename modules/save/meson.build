modules += [
  {'name': 'save', 'sources': files('front/copies.c', 'front/folder.c', 'front/kept.c', 'front/module.c', 'front/names.c', 'front/saving.c', 'front/slots.c', 'front/writing.c')},
  {'name': 'save-json', 'sources': files('json/json.c')},
]
