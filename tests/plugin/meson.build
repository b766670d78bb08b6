plugin = {'sources': 'plugin.c', 'include_directories': public_include}
unload_deps = [system_deps, cuda_headers]

test('unloaded-plugin', executable('unload-on-standin', 'unload.c', link_with: standin, dependencies: unload_deps),
     args: shared_module('on_standin', link_with: on_standin_library, kwargs: plugin), kwargs: on_standin)
if is_variable('static_vecblas')
  test('unloaded-plugin', needs_gpu, kwargs: on_gpu,
       args: [executable('unload', 'unload.c', dependencies: [unload_deps, cudart]),
              shared_module('on_gpu', link_with: static_vecblas, kwargs: plugin)])
endif
