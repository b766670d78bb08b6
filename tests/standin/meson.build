# A folder of its own, so that nothing else finds this libcuda.
standin = shared_library('cuda',
  'calls.c', 'contexts.c', 'device.c', 'graphs.c', 'kernels.c', 'memory.c', 'own_kernels.c', 'streams.c',
  '../../src/core/ops.c',
  soversion: 1,
  link_with: emulated_kernels,
  include_directories: [private_include, '../support'],
  dependencies: system_deps + cuda_headers,
)

# It builds a formula's text as the emulation's kernels are built, with the same sanitisers.
c_command = cc.cmd_array()[-1] + ' -std=c11 -shared -fPIC -Og -fno-strict-aliasing -ffp-contract=off -DVB_PLAIN'
c_command += host_machine.cpu_family() == 'x86_64' ? ' -mfma' : ''
c_command += get_option('b_sanitize') == 'none' ? '' : ' -fno-sanitize-recover=all -fsanitize=' + get_option('b_sanitize')
standin_compiler = shared_library('nvrtc', 'compiler.c',
  soversion: cuda_major,
  c_args: ['-DC_COMMAND="@0@"'.format(c_command), '-DDRIVER="@0@"'.format(standin.full_path())],
  include_directories: private_include,
  dependencies: system_deps + cuda_headers,
)

with_standin = {
  'link_args': '-Wl,--no-as-needed', # so that the library finds this NVRTC loaded
  'link_with': [standin, standin_compiler, static_vecblas, emulated_kernels],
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

# Each formula is a run of the C compiler, so these have few.
compiled = ['cuda', '--compiled', '--quick']
test('compiled', standin_suite, args: [compiled, 'formula_streams'], kwargs: on_standin)
if get_option('b_sanitize') == 'none'
  test('compiled-integers', standin_suite, args: [compiled, 'integers'], kwargs: on_standin)
  test('compiled-views-exact', standin_suite, args: [compiled, '--reverse', '--exact', '--calls', '0', 'views'],
       kwargs: on_standin)
endif
test('compiled-views', standin_suite, kwargs: on_standin,
     args: [compiled, '--calls', get_option('b_sanitize') == 'none' ? '20000' : '0', 'views'])
foreach name, flags : {'random': [], 'reversed': ['--reverse'], 'exact': ['--exact', '--seed', '2']}
  test('compiled-' + name, standin_suite, kwargs: on_standin,
       args: [compiled, flags, '--calls', get_option('b_sanitize') == 'none' ? '2000' : '0', 'random_formulas'])
  test('compiled-batches-' + name, standin_suite, kwargs: on_standin,
       args: [compiled, flags, '--calls', get_option('b_sanitize') == 'none' ? '8000' : '0', 'formula_batches'])
endforeach

foreach name : ['driver_failures', 'machines', 'compiling']
  wraps = name == 'compiling' ? {'link_args': [with_standin['link_args'], '-Wl,--wrap=dlopen']} : {}
  program = executable('test-' + name, 'test_@0@.c'.format(name), fixture_sources, kwargs: with_standin + wraps)
  test(name, program, kwargs: on_standin)
  if name == 'compiling'
    test('no-compiler', program, args: 'without', kwargs: on_standin)
  endif
endforeach
