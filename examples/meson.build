with_cuda = cuda ? declare_dependency(compile_args: '-DWITH_CUDA', dependencies: [cuda_headers, cudart]) : []
examples = {}
foreach name : ['csr_views', 'mini_batches', 'lu', 'cg', 'cg_graph', 'gmres', 'box_gradient', 'adam']
  examples += {name: executable(name, name + '.c',
    dependencies: [vecblas_dep, system_deps, name == 'cg_graph' ? with_cuda : []],
  )}
endforeach
if mpi.found()
  cg_mpi = executable('cg_mpi', 'cg_mpi.c', dependencies: [vecblas_mpi_dep, system_deps])
endif
