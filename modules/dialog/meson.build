modules += [
  {
    'name': 'dialog',
    'sources': files(
      'front/conversation.c', 'front/functions.c', 'front/module.c', 'front/tags.c', 'front/variables.c',
    ),
  },
  {'name': 'dialog-box', 'sources': files('box/draw.c', 'box/module.c')},
  {
    'name': 'dialog-json',
    'sources': files('json/compile.c', 'json/evaluate.c', 'json/module.c', 'json/parse.c', 'json/step.c'),
  },
]
