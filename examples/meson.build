with_cuda = cuda ? declare_dependency(compile_args: '-DWITH_CUDA', dependencies: [cuda_headers, cudart]) : []
examples = {}
foreach name : ['csr_views', 'mini_batches', 'lu', 'cg', 'cg_graph', 'gmres', 'box_gradient', 'adam', 'logistic',
                'spectrum', 'cocg', 'softmax', 'many_odes', 'masked', 'black_scholes', 'heat']
  examples += {name: executable(name, name + '.c',
    dependencies: [vecblas_dep, system_deps, name in ['cg_graph', 'many_odes'] ? with_cuda : []],
  )}
endforeach
if cuda
  device_scalars = executable('device_scalars', 'device_scalars.c', dependencies: [vecblas_dep, with_cuda])
endif
if has_sundials and 'cvode' in sundials_solvers and 'nvecserial' in sundials_solvers
  examples += {'reaction_diffusion': executable('reaction_diffusion', 'reaction_diffusion.c',
    dependencies: [vecblas_sundials_dep, sundials_solvers['cvode'], sundials_solvers['nvecserial'], system_deps],
  )}
endif
if mpi.found()
  cg_mpi = executable('cg_mpi', 'cg_mpi.c', dependencies: [vecblas_mpi_dep, system_deps])
endif
