# With baseline x86-64 every fused multiply-add would be a call.
emulated_kernels = []
foreach letter, file : element_types
  emulated_kernels += static_library('emulated_' + file, 'kernels.c',
    c_args: [host_machine.cpu_family() == 'x86_64' ? ['-mfma'] : [], '-DVB_TYPE_FILE="types/@0@.h"'.format(file)],
    dependencies: strict_math,
    include_directories: private_include,
    gnu_symbol_visibility: 'hidden',
    pic: true,
  )
endforeach
