modules += [
  {
    'name': 'dialog',
    'sources': files(
      'front/conversation.c', 'front/functions.c', 'front/module.c', 'front/tags.c', 'front/variables.c',
    ),
  },
  {
    'name': 'dialog-ink',
    'sources': files(
      'ink/bookmark.c', 'ink/compile.c', 'ink/execute.c', 'ink/flow.c', 'ink/link.c', 'ink/list_table.c',
      'ink/lists.c', 'ink/module.c', 'ink/operators.c', 'ink/output.c', 'ink/paths.c', 'ink/queries.c',
      'ink/run.c', 'ink/step.c', 'ink/values.c', 'ink/variables.c',
    ),
    'c_args': ['-Os'], # It runs once a page.
  },
  {'name': 'dialog-box', 'sources': [files('box/module.c'), embed.process('box/box.json')]},
  {
    'name': 'dialog-json',
    'sources': files(
      'json/compile.c', 'json/evaluate.c', 'json/keys.c', 'json/module.c', 'json/parse.c', 'json/step.c',
    ),
  },
]
