# The rasterizer is built once for each instruction set, and optimised even in a debug build.
instruction_sets = {'portable': cc.get_supported_arguments('-Wno-psabi')}
if host_machine.cpu_family() == 'x86_64'
  instruction_sets += {'avx2': ['-mavx2']}
endif

rasterizers = []
foreach name, flags : instruction_sets
  rasterizers += static_library('raster-' + name, 'raster.c',
    c_args: flags + ['-DRASTERIZER=raster_' + name],
    dependencies: sdk,
    gnu_symbol_visibility: 'hidden',
    override_options: ['optimization=2'],
  )
endforeach

modules += {'name': 'render-soft', 'sources': files('soft.c'), 'link_with': rasterizers}
