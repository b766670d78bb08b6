# A folder of its own, so that nothing else finds this libcublas.
mock_cublas = shared_library('cublas', 'mock.c',
  soversion: 13,
  link_args: '-Wl,--version-script=' + meson.current_source_dir() / 'mock.map',
)
mock_solver = shared_library('mock_solver', 'solver.c', link_with: mock_cublas)
