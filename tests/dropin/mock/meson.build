configure_file(input: 'mock.map', output: 'mock.map', configuration: {'SONAME': cublas_soname})
# A folder of its own, so that nothing else finds this libcublas.
mock_cublas = shared_library('cublas', 'mock.c',
  soversion: cuda_major,
  link_args: '-Wl,--version-script=' + meson.current_build_dir() / 'mock.map',
)
mock_solver = shared_library('mock_solver', 'solver.c', link_with: mock_cublas)
