benches += {
  'name': 'overlaps',
  'sources': files('overlaps.c', 'peer.c', 'tenon.c', 'workload.c'),
  'dependencies': cc.find_library('chipmunk'),
}
