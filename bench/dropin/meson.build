executable('probe-cublas', 'probe.c', dependencies: [vecblas_dep, rival_deps])
executable('probe-vecblas', 'probe.c', link_with: libvecblas_cublas, dependencies: [vecblas_dep, cuda_headers, cudart])
executable('mixed', 'mixed.c', dependencies: rival_deps)
