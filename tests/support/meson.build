# What the tests and the benchmark share. Only they link cuBLAS, cuSPARSE and the CUDA runtime.
rival_deps = []
cusparse = dependency('', required: false)
if cuda
  cudart = cc.find_library('cudart', dirs: cuda_lib_dirs)
  cublas = cc.find_library('cublas', dirs: cuda_lib_dirs)
  rival_deps = [cuda_headers, cudart, cublas]
  cusparse = cc.find_library('cusparse', dirs: cuda_lib_dirs, has_headers: 'cusparse.h', header_dependencies: cuda_headers,
                             required: false)

  # PTX for the oldest architecture runs on them all, and these kernels are not the ones being tuned.
  oldest = gpu_archs.length() > 0 ? ['-gencode=arch=compute_@0@,code=[compute_@0@,sm_@0@]'.format(gpu_archs[0])] : []
  nvcc_object = generator(nvcc,
    output: '@BASENAME@.o',
    depfile: '@BASENAME@.d',
    arguments: [nvcc_flags, '-O2', '-I' + meson.current_source_dir(), '-I' + meson.project_source_root() / 'include',
                '-Xcompiler=-fPIC', oldest,
                '-MD', '-MF', '@DEPFILE@', '-c', '@INPUT@', '-o', '@OUTPUT@'],
  )
  cxx_runtime = declare_dependency(link_args: '-lstdc++')
endif

have_cuda = '-DHAVE_CUDA=@0@'.format(cuda.to_int())
routines_dep = declare_dependency(
  link_with: static_library('routines', 'big.c', 'reals.c', 'routines.c', 'sparse.c', c_args: have_cuda,
                            include_directories: public_include, dependencies: [strict_math, rival_deps]),
  include_directories: include_directories('.'),
  compile_args: have_cuda,
  dependencies: system_deps,
)
support_dep = declare_dependency(dependencies: [routines_dep, rival_deps])
cusparse_dep = declare_dependency(compile_args: '-DHAVE_CUSPARSE=@0@'.format(cusparse.found().to_int()),
                                  dependencies: cusparse)

needs_gpu = executable('needs-gpu', 'needs_gpu.c', dependencies: vecblas_dep)
on_host = {'suite': 'host', 'timeout': 900,
           'env': ['VECBLAS_BACKEND=host', 'ASAN_OPTIONS=allocator_may_return_null=1']}
on_gpu = {'suite': 'gpu', 'timeout': 600}
# For a test that watches free memory, or waits very often: processes that share a GPU take turns in slices.
alone_on_gpu = on_gpu + {'is_parallel': false, 'priority': -1}
