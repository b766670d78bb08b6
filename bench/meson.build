openblas = dependency('openblas', required: false, include_type: 'system')
vecblas_bench = executable('vecblas-bench',
  'ceilings.c', 'conversions.c', 'exact.c', 'formula_batches.c', 'formulas.c', 'lists.c', 'machine.c', 'main.c',
  'masked.c', 'matrices.c', 'odes.c', 'openblas.c', 'plain_loop.c', 'report.c', 'solvers.c', 'suites.c', 'timing.c',
  'sparse.c', 'vectors.c', 'verify.c', 'views.c',
  cuda ? nvcc_object.process('gpu.cu', 'by_hand.cu', 'odes_by_hand.cu') : [],
  include_directories: private_include,
  c_args: '-DHAVE_OPENBLAS=@0@'.format(openblas.found().to_int()),
  dependencies: [vecblas_dep, support_dep, cusparse_dep, openblas, openmp, cuda ? cxx_runtime : []],
)

test('bench', vecblas_bench, args: ['--suite', 'smoke', '--quiet'], kwargs: on_host)
test('bench', needs_gpu, args: [vecblas_bench, '--suite', 'smoke', '--quiet'], kwargs: alone_on_gpu)
check_csv = [files('check_csv.py'), vecblas_bench]
test('bench-csv', python, args: check_csv, kwargs: on_host)
test('bench-csv', needs_gpu, args: [python.full_path(), check_csv], kwargs: on_gpu)
test('bench-formula', vecblas_bench, kwargs: on_host,
     args: ['--formula', 'half x[]; float y[], s; int64 k; y += s * x; s = nrm2(y); k = count(y);',
            '--n', '1000', '--inc', '1,-2:3'])
foreach name : ['quick', 'goals', 'sweep', 'brief', 'host', 'formulas', 'views', 'sparse', 'half', 'lists', 'exact']
  test('bench-parses-' + name, vecblas_bench, args: ['--suite', name, '--count'], kwargs: on_host)
endforeach

if cuda
  subdir('dropin')
  executable('compile-cost', 'compile_cost.c', dependencies: vecblas_dep)
endif
if mpi.found()
  executable('mpi-cost', 'mpi_cost.c', dependencies: vecblas_mpi_dep)
endif
