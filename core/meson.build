core_sources = files(
  'data/decode.c',
  'data/encode.c',
  'data/ids.c',
  'data/json_read.c',
  'data/json_scan.c',
  'data/json_write.c',
  'data/names.c',
  'data/record.c',
  'data/text.c',
  'data/value.c',
  'host/api.c',
  'host/calls.c',
  'host/commands.c',
  'host/discovery.c',
  'host/engine.c',
  'host/events.c',
  'host/listing.c',
  'host/log.c',
  'host/loop.c',
  'host/modules.c',
  'host/options.c',
  'host/problems.c',
  'host/services.c',
  'host/systems.c',
  'host/task.c',
  'packages/archive.c',
  'packages/builder.c',
  'packages/catalog.c',
  'packages/declaration.c',
  'packages/definition.c',
  'packages/manifest.c',
  'packages/order.c',
  'packages/package.c',
  'packages/scene_plan.c',
  'packages/shelf.c',
  'packages/transaction.c',
  'packages/version.c',
  'platform/files.c',
  'platform/jobs.c',
  'platform/library.c',
  'platform/process.c',
  'platform/watch.c',
  'world/blueprint.c',
  'world/capture.c',
  'world/components.c',
  'world/follow.c',
  'world/naming.c',
  'world/scenes.c',
  'world/snapshot.c',
)

# Every entity passes through these.
hot_sources = files('world/entities.c', 'world/spawn.c', 'world/table.c', 'world/world.c')
hot_level = cold_level == 's' ? '2' : cold_level

core_libraries = [sdk, dependency('libzip'), dependency('libcjson'), dependency('dl'), dependency('threads')]
core_arguments = ['-DTENON_VERSION="@0@"'.format(meson.project_version())]

core_settings = {'dependencies': core_libraries, 'c_args': core_arguments, 'gnu_symbol_visibility': 'hidden'}
hot = static_library('hot', hot_sources, kwargs: core_settings, override_options: 'optimization=' + hot_level)

# A library as well, so that tests can run an engine in their own process.
core = declare_dependency(
  link_with: static_library('core', core_sources,
    kwargs: core_settings,
    link_whole: hot,
    override_options: 'optimization=' + cold_level,
  ),
  include_directories: '.',
  dependencies: core_libraries,
  compile_args: core_arguments,
)
