# A folder of its own, so that nothing else finds this libcuda.
standin = shared_library('cuda',
  'calls.c', 'contexts.c', 'device.c', 'graphs.c', 'kernels.c', 'memory.c', 'own_kernels.c', 'streams.c',
  '../../src/core/ops.c',
  soversion: 1,
  link_with: emulated_kernels,
  include_directories: [private_include, '../support'],
  dependencies: system_deps + cuda_headers,
)

with_standin = {
  'link_with': [standin, static_vecblas, emulated_kernels],
  'c_args': [suite_flags, '-DON_STANDIN'],
  'include_directories': private_include,
  'dependencies': [cmocka, routines_dep, cuda_headers, cublas, openmp],
}
on_standin = {'suite': 'standin', 'timeout': 900}

standin_suite = executable('vecblas-tests', '../main.c', link_whole: test_groups, kwargs: with_standin)
foreach group : groups + cuda_groups
  size = group in cuda_groups ? [] : ['--quick'] # the others try the kernels, which the host suite has done
  if group != 'large'
    test(group, standin_suite, args: ['cuda', size, group], kwargs: on_standin)
  endif
  if texture and group in ['soak', 'streams', 'graphs']
    test(group + '-texture', standin_suite, args: ['cuda', '--texture', size, fewer, group], kwargs: on_standin)
  endif
endforeach

test('exact-pass', standin_suite, args: ['cuda', '--exact', fewer, 'streams', 'graphs', 'formula_streams'],
     kwargs: on_standin)

foreach name : ['driver_failures', 'machines']
  test(name, executable('test-' + name, 'test_@0@.c'.format(name), '../support/fixture.c', '../support/listen.c',
                        '../emulation/backend.c', kwargs: with_standin), kwargs: on_standin)
endforeach
