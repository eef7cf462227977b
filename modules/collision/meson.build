modules += {
  'name': 'collision',
  'sources': files(
    'front/contacts.c', 'front/functions.c', 'front/module.c', 'front/queries.c', 'front/ranking.c', 'front/space.c',
  ),
}
modules += {
  'name': 'collision-grid',
  'sources': files('grid/geometry.c', 'grid/grid.c', 'grid/module.c', 'grid/search.c'),
}
