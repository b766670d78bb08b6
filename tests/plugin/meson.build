plugin = {'sources': 'plugin.c', 'include_directories': public_include}
unload_deps = [system_deps, cuda_headers]
holder = shared_module('plugin', link_with: static_vecblas, dependencies: openmp, kwargs: plugin)

starter = shared_module('starter', 'starter.c', link_with: static_vecblas, dependencies: openmp,
                        include_directories: public_include)
finds_standin = environment()
finds_standin.prepend('LD_LIBRARY_PATH', meson.project_build_root() / 'tests/standin')
test('formula-in-constructor', executable('load-starter', 'load_starter.c', dependencies: system_deps), args: starter,
     env: finds_standin, depends: [standin, standin_compiler], kwargs: on_standin)

test('unloaded-plugin', executable('unload-on-standin', 'unload.c', link_with: standin, dependencies: unload_deps),
     args: holder, kwargs: on_standin)
test('unloaded-plugin', needs_gpu, args: [executable('unload', 'unload.c', dependencies: [unload_deps, cudart]), holder],
     kwargs: on_gpu)
