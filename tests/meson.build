subdir('emulation')

groups = ['strides', 'batches', 'numbers', 'divide', 'givens', 'refusals', 'handle', 'diagnostics', 'matrix', 'csr',
          'caller', 'grid', 'millions', 'large', 'soak', 'stored_bits', 'formulas', 'formula_text', 'random_formulas',
          'formula_batches', 'views', 'comparison', 'functions', 'complex_formulas', 'integers', 'remedies', 'operands',
          'half', 'many', 'indexed', 'each', 'exact', 'csr_multiply']
cuda_groups = cuda ? ['streams', 'graphs', 'graph_copies', 'graph_memory', 'memory', 'contexts', 'formula_streams',
                      'csr_streams', 'failure'] : []

fixture_sources = files('support/fixture.c', 'support/listen.c', 'emulation/backend.c')
test_sources = fixture_sources + files('support/arena.c', 'support/cases.c', 'support/oracle.c',
                                       'support/random_cases.c', 'support/formulas.c', 'support/functions.c',
                                       'support/beside_host.c', 'support/products.c')
foreach group : groups + cuda_groups + ['threads']
  test_sources += files('test_@0@.c'.format(group))
endforeach

suite_flags = '-DPROJECT_VERSION="@0@"'.format(meson.project_version())

test_groups = static_library('test_groups', test_sources, c_args: suite_flags, include_directories: private_include,
                             dependencies: [cmocka, support_dep.partial_dependency(compile_args: true, includes: true),
                                            openmp])

# Linked from the library's objects, so that it can reach the few internals that it sets or counts.
suite = executable('vecblas-tests', 'main.c',
  cuda ? ['test_hardware.c', 'test_cusparse.c',
          nvcc_object.process('support/own_kernels.cu', 'support/hardware_kernels.cu')] : [],
  objects: shared_vecblas.extract_all_objects(recursive: false),
  link_whole: test_groups,
  link_with: [host_kernels, emulated_kernels],
  link_args: across_files,
  c_args: suite_flags,
  include_directories: private_include,
  dependencies: [cmocka, support_dep, cusparse_dep, openmp, cuda ? cxx_runtime : []],
)

# A sanitiser makes a case several times slower, so most groups then take fewer.
fewer = get_option('b_sanitize') == 'none' ? [] : ['--quick']
texture_flag = texture ? ['--texture'] : []
foreach group : groups + ['threads']
  size = group in ['millions', 'formulas', 'csr', 'matrix', 'soak', 'threads'] ? [] : fewer
  test(group, suite, args: ['host', size, group], suite: group == 'large' ? 'large' : 'host', timeout: 900)
  if group not in ['large', 'threads']
    test(group + '-reversed', suite, args: ['emulation', '--reverse', texture_flag, fewer, group], suite: 'host',
         timeout: 900)
  endif
endforeach

# That suite takes minutes, so it runs only when it is named.
add_test_setup('usual', is_default: not meson.is_subproject(), exclude_suites: 'large')
test('large-emulated', suite, args: ['emulation', 'large'], suite: 'large', timeout: 900, priority: 1)
test('diagnostics-emulated', suite, args: ['emulation', 'diagnostics'], suite: 'host')

# The host suite has taken the widest that this processor has. The stored bits tie the others to that one.
foreach variant : 'avx512' in host_variants ? ['portable', 'avx2'] : []
  test('variant-' + variant, suite, suite: 'host', timeout: 900,
       args: ['host', '--variant', variant, '--quick', 'strides', 'numbers', 'divide', 'stored_bits', 'random_formulas',
              'functions', 'complex_formulas', 'integers', 'half', 'many', 'indexed', 'each', 'exact', 'csr_multiply'])
endforeach

mpfr = dependency('mpfr', required: false)
if mpfr.found()
  accuracy = executable('accuracy', 'accuracy.c', link_with: [test_groups, static_vecblas, emulated_kernels],
                        include_directories: private_include, dependencies: [cmocka, mpfr, routines_dep, rival_deps, openmp])
  test('accuracy', accuracy, args: fewer == [] ? '50000' : '1', suite: 'host', timeout: 900)
endif

# These again, with every sum checked to the bit.
exact_pass = ['--exact', fewer, '--calls', '5000', 'strides', 'batches', 'random_formulas', 'integers', 'many']
test('exact-soak', suite, args: ['host', '--exact', 'soak'], suite: 'host', timeout: 900)
test('exact-soak-reversed', suite, args: ['emulation', '--reverse', '--exact', 'soak'], suite: 'host', timeout: 900)
test('exact-pass', suite, args: ['host', exact_pass, 'threads'], suite: 'host', timeout: 900)
test('exact-formula_batches', suite, args: ['host', '--exact', fewer, 'formula_batches'], suite: 'host', timeout: 900)
test('exact-formula_batches', suite, args: ['cuda', '--exact', 'formula_batches'], kwargs: on_gpu)
test('exact-formula_batches-reversed', suite, args: ['emulation', '--reverse', '--exact', fewer, 'formula_batches'],
     suite: 'host', timeout: 900)
test('exact-views', suite, args: ['host', '--exact', '--quick', 'views'], suite: 'host', timeout: 900)
test('exact-views', suite, args: ['cuda', '--exact', 'views'], kwargs: on_gpu)
test('exact-views-reversed', suite, args: ['emulation', '--reverse', '--exact', '--quick', 'views'], suite: 'host',
     timeout: 900)
test('exact-pass-reversed', suite, args: ['emulation', '--reverse', exact_pass], suite: 'host', timeout: 900)

# Each process spends half a second on starting CUDA, so the second pass is few of them. `failure` must come last.
alone = ['strides', 'soak', 'streams', 'graphs', 'graph_copies', 'graph_memory', 'memory', 'formula_streams',
         'random_formulas', 'many', 'indexed', 'each', 'exact', 'hardware']
second_pass = ['cuda', '--only-changed', '--reverse', texture_flag]
together = []
foreach group : groups + (cuda ? ['hardware', 'cusparse'] : []) + cuda_groups
  test(group, suite, args: ['cuda', group], kwargs: group in alone ? alone_on_gpu : on_gpu)
  if group in ['millions', 'large']
    test(group + '-second-pass', suite, args: [second_pass, group], kwargs: on_gpu)
  else
    together += group
  endif
endforeach
test('second-pass', suite, args: [second_pass, together], kwargs: alone_on_gpu)
test('exact-pass', suite, kwargs: alone_on_gpu,
     args: ['cuda', exact_pass, 'soak', 'millions', 'large', cuda ? ['streams', 'graphs', 'formula_streams'] : []])
test('generated', executable('check-generated', 'generated/check.c', link_with: static_vecblas, dependencies: openmp,
                             include_directories: private_include),
     args: meson.current_source_dir() / 'generated', suite: 'host')
if cuda and get_option('b_sanitize') == 'none'
  test('nvrtc', executable('test-nvrtc', 'test_nvrtc.c', link_with: [test_groups, static_vecblas, emulated_kernels],
                           include_directories: private_include, dependencies: [cmocka, routines_dep, rival_deps, openmp]),
       suite: 'host', timeout: 900, priority: 1)
endif
if cuda
  # Each formula takes a good part of a second to compile, so these share the work out.
  foreach name, given : {
    'known': ['formulas'],
    'limits': ['formula_text'],
    'comparison': ['--calls', '2000', 'comparison'],
    'functions': ['functions'],
    'complex': ['complex_formulas'],
    'integers': ['integers'],
    'operands': ['operands'],
    'large': ['large'],
    'streams': ['formula_streams', 'graph_copies', 'caller'],
    'exact': ['--exact', 'formula_streams', 'exact'],
    'batches': ['--calls', '600', 'formula_batches'],
    'batches-reversed': ['--calls', '600', '--reverse', 'formula_batches'],
    'batches-exact': ['--calls', '600', '--seed', '30', '--exact', 'formula_batches'],
    'views': ['--calls', '4000', 'views'],
    'views-exact': ['--calls', '4000', '--seed', '30', '--reverse', '--exact', 'views'],
    'random-1': ['--calls', '400', 'random_formulas'],
    'random-2': ['--calls', '400', '--seed', '20', 'random_formulas'],
    'random-reversed': ['--calls', '400', '--reverse', 'random_formulas'],
    'random-exact': ['--calls', '400', '--seed', '30', '--exact', 'random_formulas'],
  }
    test('compiled-' + name, suite, args: ['cuda', '--compiled', given],
         kwargs: name == 'streams' ? alone_on_gpu : on_gpu + {'priority': 1})
  endforeach
  subdir('standin')
  subdir('plugin')
endif

# Commands that check themselves, and take their back end from the environment.
print_csr = executable('print-csr', 'support/print_csr.c', dependencies: vecblas_dep)
executable('digest', 'aarch64/digest.c', dependencies: [vecblas_dep, support_dep]) # for aarch64/check
on_both = {'matrix-market': [python.full_path(), files('matrix_market.py'), examples['csr_views'], print_csr]}
foreach name, example : examples
  on_both += {'example-' + name: [example]}
endforeach
subdir('netlib')
subdir('dropin')
subdir('languages')
if has_python
  subdir('python')
endif
if has_sundials
  subdir('sundials')
endif
env = find_program('env')
foreach name, command : on_both
  test(name, env, args: command, kwargs: on_host)
  test(name, needs_gpu, args: command, kwargs: on_gpu)
endforeach
if cuda
  test('example-device_scalars', needs_gpu, args: device_scalars, kwargs: on_gpu)
endif

if mpi.found()
  subdir('mpi')
endif
