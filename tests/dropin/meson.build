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

linked = {'sources': ['test_linked.c', '../support/listen.c'], 'include_directories': '../support'}
linked_deps = [cmocka, system_deps, cuda_headers, cudart]
test('linked', executable('test-linked-mock', c_args: '-DBESIDE_MOCK', link_with: [libvecblas_cublas, mock_solver],
                          dependencies: linked_deps, kwargs: linked), kwargs: on_host)
test('linked', needs_gpu, kwargs: on_gpu,
     args: executable('test-linked', link_with: libvecblas_cublas, dependencies: linked_deps, kwargs: linked))
test('linked-with-cublas', needs_gpu, kwargs: on_gpu,
     args: executable('test-linked-cublas', c_args: '-DBESIDE_CUBLAS', link_with: libvecblas_cublas,
                      dependencies: [linked_deps, cublas], kwargs: linked))
test('legacy-with-cublas', needs_gpu, kwargs: on_gpu,
     args: executable('legacy-beside-cublas', 'legacy_beside_cublas.c', link_with: libvecblas_cublas, dependencies: rival_deps))

# Each is compiled once, and linked twice.
compare = files('compare.py')
foreach api, source : {'typed': 'every_symbol.c', 'ex': 'every_ex_symbol.c', 'legacy': 'every_legacy_symbol.c'}
  on_cublas = executable(api + '-on-cublas', source, '../support/reals.c', include_directories: '../support',
                         dependencies: [rival_deps, system_deps])
  on_vecblas = executable(api + '-on-vecblas', objects: on_cublas.extract_all_objects(recursive: false),
                          link_with: libvecblas_cublas, dependencies: [cudart, system_deps])
  test('every-symbol-' + api, python, args: [compare, api, on_vecblas], kwargs: on_host)
  test('every-symbol-' + api, needs_gpu, kwargs: on_gpu,
       args: [python.full_path(), compare, api, on_vecblas, on_cublas, libvecblas_preload])
endforeach
