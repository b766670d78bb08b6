plugin = {'sources': 'plugin.c', 'include_directories': public_include}
unload_deps = [system_deps, cuda_headers]
holder = shared_module('plugin', link_with: static_vecblas, dependencies: openmp, kwargs: plugin)

test('unloaded-plugin', executable('unload-on-standin', 'unload.c', link_with: standin, dependencies: unload_deps),
     args: holder, kwargs: on_standin)
test('unloaded-plugin', needs_gpu, args: [executable('unload', 'unload.c', dependencies: [unload_deps, cudart]), holder],
     kwargs: on_gpu)
