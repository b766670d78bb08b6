test_mpi = executable('test-mpi', 'test_mpi.c', '../support/listen.c', '../support/oracle.c',
                      dependencies: [vecblas_mpi_dep, support_dep])
mpirun = find_program('mpirun')

# Open MPI would refuse to run as root or on fewer cores than ranks, and it leaks.
mpi_env = ['OMPI_ALLOW_RUN_AS_ROOT=1', 'OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1', 'OMPI_MCA_rmaps_base_oversubscribe=1',
           'PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe', 'ASAN_OPTIONS=detect_leaks=0']
foreach ranks : ['1', '2', '3', '4', '5', '6', '7', '10'] # the last has two levels in its tree
  test('mpi-' + ranks, mpirun, args: ['-n', ranks, test_mpi], suite: 'host', timeout: 300, is_parallel: false,
       env: mpi_env + 'VECBLAS_BACKEND=host')
endforeach
test('mpi-3', needs_gpu, args: [mpirun.full_path(), '-n', '3', test_mpi], env: mpi_env, kwargs: on_gpu)
test('mpi-compiled', needs_gpu, args: [mpirun.full_path(), '-n', '2', test_mpi],
     env: mpi_env + 'VECBLAS_FORMULA_MODE=compiled', kwargs: on_gpu + {'priority': 1})

# The ranks' formula modes differ only on the CUDA back end. Beside a GPU, MPI may load the real driver first.
if cuda and gpu_archs == []
  beside_standin = environment(mpi_env + 'VECBLAS_BACKEND=cuda')
  beside_standin.prepend('LD_LIBRARY_PATH', fs.parent(standin.full_path()))
  test('mpi-2', mpirun, args: ['-n', '2', test_mpi], env: beside_standin, depends: [standin, standin_compiler],
       is_parallel: false, kwargs: on_standin)
endif

same_output = [files('same_output.py'), mpirun.full_path(), cg_mpi]
test('example-cg_mpi', python, args: [same_output, '1', '2', '3', '7'], suite: 'host', timeout: 300, is_parallel: false,
     env: mpi_env + 'VECBLAS_BACKEND=host')
test('example-cg_mpi', needs_gpu, args: [python.full_path(), same_output, '1', '2'], env: mpi_env, kwargs: on_gpu)
