# The folders below add to these lists: {'name', 'sources', and if it has them 'dependencies', 'c_args'}.
suites = []       # Programs of Check tests.
benches = []      # Programs that time Tenon beside its peers.
test_modules = [] # Modules that only tests and benchmarks load.

foreach group : ['audio', 'collision', 'dialog', 'formats', 'input', 'lua', 'play', 'render', 'save', 'scene', 'tools', 'ui']
  subdir('modules' / group)
endforeach
foreach bench : ['entities', 'overlaps', 'rays', 'reload', 'saves', 'sprites', 'start', 'submit', 'swap']
  subdir('bench' / bench)
endforeach
subdir('core')
subdir('games')
subdir('project')

check = dependency('check')
folders = [
  '-DSOURCE_FOLDER="@0@"'.format(meson.project_source_root()),
  '-DBUILD_FOLDER="@0@"'.format(meson.project_build_root()),
]
support = declare_dependency(
  link_with: static_library('support', 'support/display.c', 'support/command.c', 'support/fixture.c', 'support/game.c', 'support/suite.c',
    dependencies: [core, check],
    c_args: folders,
  ),
  include_directories: '.',
  dependencies: [core, check],
  compile_args: [folders, '-Wno-format-zero-length'], # For a run with no flags.
)
suite_main = static_library('suite-main', 'support/suite_main.c', dependencies: support)
bench_main = static_library('bench-main', 'bench/bench.c', dependencies: support)

# They land in this folder, which the harness passes to --modules.
loaded = [tenon, module_index, watchtower]
foreach module : test_modules
  loaded += shared_library(module['name'], module['sources'],
    name_prefix: '',
    dependencies: [sdk, module.get('dependencies', [])],
    include_directories: '.',
    c_args: module.get('c_args', []),
    gnu_symbol_visibility: 'hidden',
  )
endforeach

# With no index, each start would open them all, and so map their libraries.
test_index = custom_target(output: 'index.json', command: [tenon, 'index', '@OUTDIR@'], depends: loaded,
  build_by_default: true,
)

environment = {
  'ASAN_OPTIONS': 'hard_rss_limit_mb=6000:intercept_tls_get_addr=0', # Which can crash the leak check under Mesa.
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
  'MALLOC_PERTURB_': '0',
  'DBUS_SESSION_BUS_ADDRESS': 'disabled:', # SDL would call on the desktop's bus, and libdbus then leaks.
}
foreach suite : suites
  program = executable('test-' + suite['name'], suite['sources'],
    dependencies: [support, suite.get('dependencies', [])],
    c_args: suite.get('c_args', []),
    link_with: suite_main,
  )
  test(suite['name'], program, protocol: 'tap', env: environment, depends: test_index, timeout: 600)
endforeach

foreach bench : benches
  executable('bench-' + bench['name'], bench['sources'],
    dependencies: [support, bench.get('dependencies', [])],
    c_args: bench.get('c_args', []),
    link_with: bench_main,
  )
endforeach
