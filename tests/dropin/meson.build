subdir('mock')

with_mock = {
  'sources': ['test_preload.c', '../support/listen.c'],
  'include_directories': '../support',
  'link_with': [mock_cublas, mock_solver],
  'dependencies': [cmocka, system_deps],
}
preloaded = {
  'suite': 'host',
  'depends': libvecblas_preload,
  'env': ['LD_PRELOAD=' + libvecblas_preload.full_path(), 'VECBLAS_BACKEND=host', 'CUDA_VISIBLE_DEVICES=',
          'ASAN_OPTIONS=verify_asan_link_order=0'],
}
test('preload', executable('test-preload', kwargs: with_mock), kwargs: preloaded)
test('preload-plugin', executable('load-plugin', 'load_plugin.c', dependencies: system_deps),
     args: shared_library('test_preload', kwargs: with_mock), kwargs: preloaded)

if not cuda # the rest is written against NVIDIA's header
  subdir_done()
endif

on_both += {'linked': [executable('test-linked', 'test_linked.c', '../support/listen.c',
  include_directories: '../support',
  link_with: [libvecblas_cublas, mock_solver],
  dependencies: [cmocka, cuda_headers, cudart],
)]}

# Compiled once, linked twice.
on_cublas = executable('every-symbol-cublas', 'every_symbol.c', dependencies: rival_deps)
on_vecblas = executable('every-symbol-vecblas', objects: on_cublas.extract_objects('every_symbol.c'),
                        link_with: libvecblas_cublas, dependencies: cudart)
compare = files('compare.py')
test('every-symbol', python, args: [compare, on_vecblas], kwargs: on_host)
test('every-symbol', needs_gpu, args: [python.full_path(), compare, on_vecblas, on_cublas, libvecblas_preload],
     kwargs: on_gpu)
