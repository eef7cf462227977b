modules += {
  'name': 'save',
  'sources': files(
    'front/copies.c', 'front/folder.c', 'front/functions.c', 'front/kept.c', 'front/module.c',
    'front/names.c', 'front/saving.c', 'front/slots.c', 'front/writing.c',
  ),
}
modules += {'name': 'save-json', 'sources': files('json/json.c')}
modules += {'name': 'save-sqlite', 'sources': files('sqlite/sqlite.c'), 'dependencies': dependency('sqlite3')}
