# Shared only: symbol versions are what keeps these apart from a real cuBLAS.
both = ['entry.c', 'level1.c', 'level1_ex.c', 'twins.c']
layers = {
  'cublas': both + ['legacy_level1.c', 'legacy_state.c', 'linked_handle.c', 'linked_transfer.c'],
  'preload': both + ['preload.c'],
}
foreach name, layer_sources : layers
  set_variable('libvecblas_' + name, shared_library('vecblas_' + name, layer_sources,
    link_args: '-Wl,--version-script=' + meson.current_source_dir() / name + '.map',
    link_depends: name + '.map',
    dependencies: system_deps,
    kwargs: sibling,
  ))
endforeach

meson.override_dependency('vecblas-cublas', declare_dependency(link_with: libvecblas_cublas))
pkgconfig.generate(
  name: 'vecblas-cublas',
  description: 'vecblas under the names of cuBLAS level 1, to link in place of -lcublas',
  libraries: ['-L${libdir}', '-lvecblas_cublas'],
)
