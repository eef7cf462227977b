project('tenon', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.0',
  default_options: ['c_std=c17', 'buildtype=release', 'b_lto=true', 'warning_level=3'],
)

cc = meson.get_compiler('c')

# Fused multiply-add would make the simulation depend on the processor.
add_project_arguments('-D_GNU_SOURCE', '-ffp-contract=off', '-fno-math-errno', language: 'c')
add_project_arguments(
  '-Wconversion', '-Wformat=2', '-Wno-format-nonliteral', '-Wmissing-prototypes',
  '-Wstrict-prototypes', '-Wundef', '-Wvla', '-Wwrite-strings', '-Werror=implicit-function-declaration',
  cc.first_supported_argument('-Wshadow=local', '-Wshadow'),
  language: 'c',
)

# Without these, a small module is mostly padding and relocations.
add_project_link_arguments(
  cc.get_supported_link_arguments('-Wl,-z,noseparate-code', '-Wl,-z,pack-relative-relocs'),
  language: 'c',
)

# In an optimised build, code that is not on a hot path is built for size, which costs it little.
cold_level = get_option('optimization') == '3' ? 's' : get_option('optimization')

sdk = declare_dependency(include_directories: 'sdk/include', dependencies: cc.find_library('m'))
install_subdir('sdk/include/tenon', install_dir: get_option('includedir'))

# The program finds its modules in the folder beside it, in a build and in an installation alike.
home = get_option('libdir') / 'tenon'

subdir('core')
tenon = executable('tenon', 'core/main.c', dependencies: core, install: true, install_dir: home)
install_symlink('tenon', install_dir: get_option('bindir'), pointing_to: '..' / home / 'tenon')

subdir('sdk/conformance')
subdir('modules')
subdir('samples')
watchtower = custom_target(kwargs: watchtower_zip)
if get_option('tests')
  subdir('tests')
endif
