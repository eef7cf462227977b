# The inner loops are built once for each instruction set, and optimised even in a debug build.
instruction_sets = {'portable': []}
if host_machine.cpu_family() == 'x86_64'
  instruction_sets += {
    'avx2': ['-DPATH_AVX2', '-mavx2'],
    'avx512': ['-DPATH_AVX512', '-mavx512bw', '-mavx512dq'],
  }
endif

paths = []
foreach name, flags : instruction_sets
  paths += static_library('soft-' + name, 'cull.c', 'paint.c',
    c_args: flags,
    dependencies: sdk,
    gnu_symbol_visibility: 'hidden',
    override_options: ['optimization=3'],
  )
endforeach

modules += {'name': 'render-soft', 'sources': files('bins.c', 'soft.c', 'texture.c'), 'link_with': paths}
