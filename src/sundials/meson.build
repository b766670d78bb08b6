# It sees only the public headers.
libvecblas_sundials = library('vecblas_sundials', 'call.c', 'fused.c', 'standard.c', 'statements.c', 'vector.c',
  link_args: '-Wl,--version-script=' + meson.current_source_dir() / 'sundials.map',
  link_depends: 'sundials.map',
  dependencies: [sundials, system_deps],
  kwargs: sibling + {'include_directories': public_include},
)

vecblas_sundials_dep = declare_dependency(link_with: libvecblas_sundials, dependencies: [vecblas_dep, sundials])
meson.override_dependency('vecblas-sundials', vecblas_sundials_dep)
install_headers(meson.project_source_root() / 'include/vecblas/sundials.h', subdir: 'vecblas')
pkgconfig.generate(
  name: 'vecblas-sundials',
  description: 'A SUNDIALS vector on vecblas',
  libraries: ['-L${libdir}', '-lvecblas_sundials', '-lsundials_core'],
  requires: 'vecblas = ' + meson.project_version(),
)
