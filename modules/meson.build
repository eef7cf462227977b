# Each group adds to this list: {'name', 'sources', and if it has them 'dependencies', 'c_args', 'link_with'}.
modules = []

# Makes a source that holds a JSON file as text.
embed = generator(find_program('embed.sh'), arguments: '@INPUT@', output: '@PLAINNAME@.c', capture: true)

foreach group : ['audio', 'collision', 'dialog', 'formats', 'input', 'lua', 'play', 'render', 'save', 'scene', 'tools', 'ui']
  subdir(group)
endforeach

# These have loops over every entity, pixel or sample.
hot_modules = [
  'audio-sdl', 'collision', 'collision-chipmunk', 'collision-grid', 'lua', 'motion', 'png', 'render', 'render-gl',
  'render-soft', 'sprites',
]

# Built here and not in the groups, so that they all land in one folder.
module_files = []
foreach module : modules
  module_files += shared_library(module['name'], module['sources'],
    name_prefix: '',
    dependencies: [sdk, module.get('dependencies', [])],
    c_args: module.get('c_args', []),
    link_with: module.get('link_with', []),
    override_options: module['name'] in hot_modules ? [] : ['optimization=' + cold_level],
    gnu_symbol_visibility: 'hidden',
    install: true,
    install_dir: home / 'modules',
  )
endforeach

module_index = custom_target('index.json',
  output: 'index.json',
  command: [tenon, 'index', '@OUTDIR@'],
  depends: module_files,
  build_by_default: true,
)
meson.add_install_script('sh', '-c', '"$0" index "$MESON_INSTALL_DESTDIR_PREFIX/$1"', tenon, home / 'modules')
