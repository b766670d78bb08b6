libvecblas_sundials = library('vecblas_sundials', sundials_sources,
  link_args: '-Wl,--version-script=' + meson.current_source_dir() / 'sundials.map',
  link_depends: 'sundials.map',
  dependencies: [sundials, sundials_mpi, system_deps],
  kwargs: sibling,
)

vecblas_sundials_dep = declare_dependency(link_with: libvecblas_sundials,
                                          dependencies: [vecblas_dep, sundials, sundials_mpi])
meson.override_dependency('vecblas-sundials', vecblas_sundials_dep)
install_headers(meson.project_source_root() / 'include/vecblas/sundials.h', subdir: 'vecblas')
pkgconfig.generate(
  name: 'vecblas-sundials',
  description: 'A SUNDIALS vector on vecblas',
  libraries: ['-L${libdir}', '-lvecblas_sundials', '-lsundials_core', sundials_mpi],
  requires: 'vecblas = ' + meson.project_version(),
)
configure_file(
  input: 'vecblasSundials.cmake.in',
  output: 'vecblasSundials.cmake',
  configuration: {'NEEDS_MPI': sundials_needs_mpi.to_int()},
  install_dir: get_option('libdir') / 'cmake/vecblas',
)

# The tests and the example need more of SUNDIALS than the library does, and are left out without it.
sundials_solvers = {}
solvers_required = get_option('sundials').enabled() and get_option('tests').enabled()
foreach name, wanted_symbol : {
  'nvecserial': ['nvector/nvector_serial.h', 'N_VNew_Serial'],
  'arkode': ['arkode/arkode_erkstep.h', 'ARKodeEvolve'],
  'cvode': ['cvode/cvode.h', 'CVode'],
  'idas': ['idas/idas.h', 'IDASolve'],
  'kinsol': ['kinsol/kinsol.h', 'KINSol'],
}
  solver = cc.find_library('sundials_' + name, required: solvers_required)
  if solver.found() and cc.has_header_symbol(wanted_symbol[0], wanted_symbol[1], dependencies: sundials_mpi,
                                             required: solvers_required)
    sundials_solvers += {name: solver}
  endif
endforeach
