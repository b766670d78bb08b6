# With baseline x86-64 every fused multiply-add would be a call. Inlining everything takes longer than it saves, except
# for floats, of which the large tests have billions.
emulated_kernels = [static_library('emulated_threads', 'threads.c', include_directories: private_include, pic: true)]
foreach letter, file : element_types
  emulated_kernels += static_library('emulated_' + file, 'kernels.c',
    c_args: [host_machine.cpu_family() == 'x86_64' ? ['-mfma'] : [], letter == 'S' ? '-O1' : '-DVB_PLAIN',
             '-DVB_TYPE_FILE="types/@0@.h"'.format(file)],
    dependencies: strict_math.partial_dependency(compile_args: true),
    include_directories: private_include,
    gnu_symbol_visibility: 'hidden',
    pic: true,
  )
endforeach
