# Shared only: symbol versions are what keeps these apart from a real cuBLAS.
both = ['entry.c', 'level1.c', 'level1_ex.c', 'twins.c']
layers = {
  'cublas': both + ['legacy_level1.c', 'legacy_state.c', 'linked_handle.c', 'linked_transfer.c'],
  'preload': both + ['preload.c'],
}
cublas_soname = 'libcublas.so.' + cuda_major
for_cublas = ['-DVB_CUDA_MAJOR=' + cuda_major, '-DVB_CUBLAS_SONAME="@0@"'.format(cublas_soname)]
foreach name, layer_sources : layers
  map = configure_file(input: name + '.map', output: name + '.map', configuration: {'SONAME': cublas_soname})
  set_variable('libvecblas_' + name, shared_library('vecblas_' + name, layer_sources,
    c_args: for_cublas,
    link_args: '-Wl,--version-script=' + meson.current_build_dir() / name + '.map',
    link_depends: map,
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
