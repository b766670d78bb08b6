libvecblas_mpi = library('vecblas_mpi', 'api.c', 'tree.c', mpi_for_fortran,
  # MPI calls back into it when a communicator is freed, so it is never unloaded.
  link_args: ['-Wl,-z,nodelete', '-Wl,--version-script=' + meson.current_source_dir() / 'mpi.map'],
  link_depends: 'mpi.map',
  dependencies: [mpi, strict_math],
  kwargs: sibling,
)

vecblas_mpi_dep = declare_dependency(link_with: libvecblas_mpi, dependencies: [vecblas_dep, mpi])
meson.override_dependency('vecblas-mpi', vecblas_mpi_dep)
install_headers(mpi_header, meson.project_source_root() / 'include/vecblas/mpi.hpp', subdir: 'vecblas')
pkgconfig.generate(
  name: 'vecblas-mpi',
  description: 'vecblas reductions across MPI ranks; compile with mpicc',
  libraries: ['-L${libdir}', '-lvecblas_mpi'],
  requires: 'vecblas = ' + meson.project_version(),
)
