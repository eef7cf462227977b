# The folders below add to these lists: {'name', 'sources', and if it has them 'dependencies', 'c_args'}.
suites = []       # Programs of Check tests.
benches = []      # Programs that time Tenon beside its peers.
test_modules = [] # Modules that only tests and benchmarks load.

foreach group : ['audio', 'collision', 'dialog', 'formats', 'input', 'lua', 'play', 'render', 'save', 'scene', 'tools']
  subdir('modules' / group)
endforeach
foreach bench : ['entities', 'overlaps', 'reload', 'sprites', 'start']
  subdir('bench' / bench)
endforeach
subdir('games')
