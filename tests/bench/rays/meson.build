benches += {
  'name': 'rays',
  'sources': files('rays.c', '../overlaps/peer.c', '../overlaps/tenon.c', '../overlaps/workload.c'),
  'dependencies': cc.find_library('chipmunk'),
}
