executable('probe-cublas', 'probe.c', dependencies: [vecblas_dep, rival_deps])
executable('probe-vecblas', 'probe.c', link_with: libvecblas_cublas, dependencies: [vecblas_dep, cuda_headers, cudart])
executable('short-calls', 'short_calls.c', dependencies: [rival_deps, system_deps])
executable('mixed', 'mixed.c', dependencies: rival_deps)

# The conjugate-gradient examples, larger, beside the same solver written for cuBLAS.
larger = {'c_args': ['-DSIDE=256', '-DWITH_CUDA'], 'dependencies': [vecblas_dep, system_deps, cuda_headers, cudart]}
executable('cg-cublas', 'cg.c', kwargs: larger + {'dependencies': [larger['dependencies'], cublas]})
executable('cg-linked', 'cg.c', link_with: libvecblas_cublas, kwargs: larger)
executable('cg-example', '../../examples/cg.c', kwargs: larger)
executable('cg-graph-example', '../../examples/cg_graph.c', kwargs: larger)
