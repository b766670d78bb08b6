generate = [python, files('generate.py'), '@INPUT@']
described = [c_headers, mpi_header]
mpi_for_fortran = custom_target(input: ['mpi.c.in', described], output: 'mpi.c', command: generate, capture: true)

# A compiled module suits only its own compiler, so the source is installed too.
module_source = custom_target(input: ['vecblas.f90.in', described], output: 'vecblas.f90', command: generate,
                              capture: true, install: true, install_dir: get_option('includedir') / 'vecblas')
fortran = add_languages('fortran', native: false, required: get_option('fortran').disable_auto_if(meson.is_subproject()))
if not fortran
  subdir_done()
endif

# gfortran looks beside its source first, where it would find an earlier build's modules. So it compiles a copy.
copied = generator(find_program('cp'), output: '@PLAINNAME@', arguments: ['@INPUT@', '@OUTPUT@'])
libvecblas_fortran = static_library('vecblas_fortran', copied.process(module_source), pic: true, install: true)
vecblas_fortran_dep = declare_dependency(link_with: libvecblas_fortran, dependencies: vecblas_dep)
meson.override_dependency('vecblas-fortran', vecblas_fortran_dep)

# Meson has no name for a compiled module, which it leaves among the library's objects.
foreach name : ['vecblas.mod', 'vecblas_int32.mod']
  custom_target(output: name, input: libvecblas_fortran, command: ['cp', '@INPUT@.p' / name, '@OUTPUT@'],
                install: true, install_dir: get_option('libdir') / 'vecblas/fortran')
endforeach
pkgconfig.generate(
  name: 'vecblas-fortran',
  description: 'The vecblas module, for ' + meson.get_compiler('fortran').get_id(),
  libraries: ['-L${libdir}', '-lvecblas_fortran'],
  extra_cflags: '-I${libdir}/vecblas/fortran',
  requires: 'vecblas = ' + meson.project_version(),
)
