project('vecblas', 'c',
  version: '1.3.0',
  license: 'BSD-3-Clause',
  meson_version: '>=1.0.1',
  default_options: ['c_std=c11', 'buildtype=release', 'optimization=2', 'warning_level=2', 'default_library=both'],
)

cc = meson.get_compiler('c')
fs = import('fs')
pkgconfig = import('pkgconfig')
python = import('python').find_installation()

texture = get_option('texture').allowed()
common_defines = ['-DVB_TEXTURE=@0@'.format(texture.to_int())]

# Initialisers leave out what is zero, and the functions of a back end share signatures whether or not they use every
# argument.
add_project_arguments(common_defines, '-D_GNU_SOURCE', '-fno-strict-aliasing', '-Wshadow', '-Wmissing-prototypes',
                      '-Wno-missing-field-initializers', '-Wno-unused-parameter', language: 'c')

if get_option('optimization') == 'g' # at which gcc cannot inline the kernels' parts
  add_project_arguments('-DVB_PLAIN', language: 'c')
endif

# Arithmetic as it is written, with no contraction, is what keeps sums accurate and gives the host the GPU's bits. A
# dependency's flags come after the user's, and so undo them. Linked with fast maths, a library would make every program
# that loads it flush subnormals; a later -O is what undoes -Ofast.
strict_math = declare_dependency(compile_args: ['-fno-fast-math', '-ffp-contract=off', '-fno-math-errno'],
                                 link_args: ['-fno-fast-math', '-fno-unsafe-math-optimizations', '-O3'])

public_include = include_directories('include')
private_include = include_directories('include', 'src', 'kernels')

system_deps = [cc.find_library('m'), dependency('threads'), dependency('dl'), strict_math]
openmp = dependency('openmp', required: get_option('openmp'))
mpi = dependency('mpi', language: 'c', required: get_option('mpi'), include_type: 'system')
sundials = cc.find_library('sundials_core', required: get_option('sundials')) # it came with SUNDIALS 7
sundials_config = '#include <sundials/sundials_config.h>\n'
has_sundials = sundials.found() and cc.has_header_symbol('sundials/sundials_config.h', 'SUNDIALS_DOUBLE_PRECISION')
# A SUNDIALS that was built with MPI includes mpi.h, whether or not libvecblas_mpi is wanted.
sundials_needs_mpi = has_sundials and cc.get_define('SUNDIALS_MPI_ENABLED', prefix: sundials_config) == '1'
sundials_mpi = sundials_needs_mpi ? dependency('mpi', language: 'c', required: false, include_type: 'system') : []
sundials_sources = files('src/sundials/call.c', 'src/sundials/fused.c', 'src/sundials/standard.c',
                         'src/sundials/statements.c', 'src/sundials/vector.c')
foreach source : sundials_sources
  has_sundials = has_sundials and cc.compiles(source, args: ['-D_GNU_SOURCE', common_defines],
                                              dependencies: sundials_mpi, include_directories: private_include)
endforeach
has_sundials = has_sundials and cc.links('''#include <sundials/sundials_context.h>
  int main(void) { SUNContext context; return SUNContext_Create(SUN_COMM_NULL, &context); }''',
  name: 'a SUNDIALS program', dependencies: [sundials, sundials_mpi, system_deps])
has_sundials = get_option('sundials').require(has_sundials,
  error_message: 'it needs SUNDIALS 7 in double precision, with all its headers, and MPI if that was built with it',
).allowed()

# Each comes after those that it includes.
c_headers = []
foreach name : ['core', 'level1', 'divide', 'solver', 'batched', 'each', 'many', 'matrix', 'half', 'indexed',
                'formula', 'csr', 'vecblas']
  c_headers += files('include/vecblas' / name + '.h')
endforeach
mpi_header = files('include/vecblas/mpi.h')

# The names in kernels/types/list.h, and their files.
element_types = {'S': 'float', 'D': 'double', 'C': 'complex_float', 'Z': 'complex_double', 'H': 'half', 'BF': 'bfloat16'}

subdir('kernels')
subdir('src')

# A project that takes this one as a subproject gets only the libraries, unless it asks for more.
wanted = not meson.is_subproject()
cmocka = dependency('cmocka', required: get_option('tests').disable_auto_if(not wanted))
bench = get_option('bench').disable_auto_if(not wanted).allowed()
if cmocka.found() or bench
  subdir('tests/support')
endif
if bench
  subdir('bench')
endif
if cmocka.found()
  subdir('examples')
  subdir('tests')
endif

install_headers(c_headers, 'include/vecblas/vecblas.hpp', subdir: 'vecblas')

summary({
  'CUDA back end': too_old ? 'NO: ' + why_not : cuda,
  'GPU architectures': cuda and gpu_archs.length() > 0 ? gpu_archs : 'none',
  'Texture variants': texture,
  'Host threads': openmp.found(),
  'MPI library': mpi.found(),
  'SUNDIALS vector': has_sundials,
  'Compiled Fortran module': fortran,
  'Python package': has_python,
}, bool_yn: true, list_sep: ' ')
