# The bindings, in each language that is here.
slips = files('test_slips.py')
syntax_only = ['-fsyntax-only', '-I' + meson.project_source_root() / 'include']
test('slips-c', python, args: [slips, 'c', cc.cmd_array(), '-std=c11', syntax_only], suite: 'host', timeout: 300)
if add_languages('cpp', native: false, required: false)
  test('slips-c++', python, suite: 'host', timeout: 300,
       args: [slips, 'cpp', meson.get_compiler('cpp').cmd_array(), '-std=c++17', syntax_only])
  on_both += {'c++': [executable('test-cxx', 'test_header.cpp',
    cpp_args: ['-DHAVE_CUDA=@0@'.format(cuda.to_int()), '-Wshadow', '-Wconversion', '-Wsign-conversion'],
    override_options: ['cpp_std=c++17'],
    dependencies: [vecblas_dep, cmocka, cuda ? cuda_headers : []],
  )]}
endif
if fortran
  # The tests compare exact results.
  fortran_flags = meson.get_compiler('fortran').get_supported_arguments('-Wno-compare-reals')
  foreach name, source : {'fortran': 'test_module.f90', 'fortran-int32': 'test_int32.f90'}
    on_both += {name: [executable('test-' + name, source, fortran_args: fortran_flags,
                                  dependencies: vecblas_fortran_dep)]}
  endforeach
  test('slips-fortran', python, suite: 'host', timeout: 300, depends: libvecblas_fortran,
       args: [slips, 'f90', meson.get_compiler('fortran').cmd_array(), '-fsyntax-only',
              '-I' + libvecblas_fortran.full_path() + '.p'])
endif
