modules += {
  'name': 'collision',
  'sources': files(
    'front/components.c', 'front/contacts.c', 'front/dents.c', 'front/functions.c', 'front/meetings.c', 'front/module.c',
    'front/news.c', 'front/outline.c', 'front/queries.c', 'front/ranking.c', 'front/shapes.c', 'front/view.c',
  ),
}
modules += {
  'name': 'collision-grid',
  'sources': files('grid/cast.c', 'grid/geometry.c', 'grid/grid.c', 'grid/module.c', 'grid/search.c'),
}
modules += {
  'name': 'collision-chipmunk',
  'sources': files('chipmunk/difference.c', 'chipmunk/module.c', 'chipmunk/tree.c'),
  'dependencies': cc.find_library('chipmunk'),
}
