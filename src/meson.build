sources = files(
  'api/batched.c', 'api/create.c', 'api/formula.c', 'api/handle.c', 'api/level1.c', 'api/lists.c', 'api/memory.c',
  'api/select.c', 'api/siblings.c', 'api/transfer.c',
  'core/check.c', 'core/error.c', 'core/job.c', 'core/launch.c', 'core/ops.c', 'core/overlap.c', 'core/routine.c',
  'core/summary.c', 'core/trace.c',
  'csr/entries.c', 'csr/multiply.c', 'csr/plan.c', 'csr/prepare.c', 'csr/print.c', 'csr/validate.c', 'csr/view.c',
  'formula/front/advice.c', 'formula/front/lower.c', 'formula/front/names.c', 'formula/front/nodes.c',
  'formula/front/parse.c', 'formula/front/repeat.c', 'formula/front/share.c', 'formula/front/text.c',
  'formula/front/translate.c',
  'formula/ir/identity.c', 'formula/ir/print.c', 'formula/ir/steps.c', 'formula/ir/table.c',
  'formula/generate/depth.c', 'formula/generate/kernels.c', 'formula/generate/values.c', 'formula/generate/vectors.c',
  'formula/matrices.c', 'formula/operands.c', 'formula/plan.c', 'formula/plan_arguments.c', 'formula/plan_pass.c',
  'formula/plan_teams.c', 'formula/run.c', 'formula/shape.c',
  'lists/indexed.c', 'lists/many.c', 'lists/plan_fold.c', 'lists/plan_indexed.c',
  'map/convert.c', 'map/each.c', 'map/plan.c', 'map/plan_textures.c', 'map/run.c',
  'matrix/select.c', 'matrix/view.c',
  'memory/transfer.c',
  'ranks/formula.c', 'ranks/reduce.c', 'ranks/sums.c',
  'reduce/plan.c', 'reduce/plan_exact.c', 'reduce/plan_many.c', 'reduce/run.c',
  'scalars/run.c',
  'cuda/foreign.c', 'host/backend.c', 'host/workers.c',
)
backend_deps = []
if cuda
  sources += files(
    'cuda/backend.c', 'cuda/capture.c', 'cuda/compiled.c', 'cuda/context.c', 'cuda/driver.c', 'cuda/kernels.c',
    'cuda/launch.c', 'cuda/lease.c', 'cuda/mailbox.c', 'cuda/managed.c', 'cuda/memory.c', 'cuda/nvrtc.c',
    'cuda/nvrtc_guard.c', 'cuda/pool.c', 'cuda/reach.c', 'cuda/shared.c', 'cuda/stream.c', 'cuda/texture.c',
  )
  sources += embedded_headers
  backend_deps += cuda_headers
else
  sources += files('cuda/absent.c')
endif

host_kernels = []
host_variants = {'portable': []}
if host_machine.cpu_family() == 'x86_64'
  plain = ['-DVB_PLAIN', '-Os'] # quick to compile
  avx2 = ['-mavx2', '-mfma']
  host_variants += {
    'portable': plain, # only the oldest processors run it, and each fma is a call
    'avx2': avx2,
    'avx512': avx2 + ['-mavx512vl', '-mavx512dq', '-mavx512bw', '-mprefer-vector-width=512'],
  }
  if get_option('host_archs') == 'native'
    unused = cc.get_define('__AVX512BW__', args: '-march=native') == '' ? 'avx512' : 'avx2'
    host_variants += {unused: plain}
  endif
endif
# A kernel's floating-point flags are thrown away, so both sides of a choice may be computed.
vectorize = get_option('optimization') in ['2', '3'] ? ['-O3', '-fno-trapping-math'] : []
# On an EPYC, a formula's speed otherwise varies by 10% with where its short loops happen to lie.
align_loops = cc.get_supported_arguments('-falign-loops=64')
no_clones = cc.get_supported_arguments('-fno-ipa-cp-clone') # of functions that are kept out of line to save space
foreach variant, flags : host_variants
  foreach letter, file : element_types
    host_kernels += static_library('host_@0@_@1@'.format(variant, file), 'host/kernels.c',
      c_args: [vectorize, align_loops, no_clones, flags, '-DVB_VARIANT=' + variant,
               '-DVB_TYPE_FILE="types/@0@.h"'.format(file)],
      dependencies: strict_math.partial_dependency(compile_args: true),
      include_directories: private_include,
      gnu_symbol_visibility: 'hidden',
      pic: true,
    )
  endforeach
endforeach

# x86's string instructions are slow to start, which shows when every call zeroes two small structs.
core_flags = cc.get_supported_arguments('-mmemset-strategy=vector_loop:512:noalign,libcall:-1:noalign')
core = {
  'sources': sources + kernel_images,
  'link_whole': host_kernels,
  'include_directories': private_include,
  'gnu_symbol_visibility': 'hidden',
}

# A launch sweeps the CPU's caches, so the way to the next one must be short: optimising across files saves a
# tenth of a microsecond. The static library goes without, since its objects must suit any compiler.
across_files = cc.get_id() == 'gcc' and get_option('b_sanitize') == 'none' ? ['-flto=auto', '-O3', '-fno-plt'] : []

shared_vecblas = shared_library('vecblas',
  c_args: core_flags + across_files,
  dependencies: [system_deps, backend_deps, openmp],
  link_args: across_files + ['-Wl,--version-script=' + meson.current_source_dir() / 'vecblas.map'],
  link_depends: 'vecblas.map',
  version: meson.project_version(),
  install: get_option('default_library') != 'static',
  kwargs: core,
)

# The tests on the stand-in driver link this one, whether or not it is wanted.
wants_static = get_option('default_library') != 'shared'
static_vecblas = static_library('vecblas', c_args: core_flags, dependencies: [system_deps, backend_deps, openmp],
                                install: wants_static, build_by_default: wants_static, kwargs: core)
libvecblas = get_option('default_library') == 'static' ? static_vecblas : shared_vecblas

vecblas_dep = declare_dependency(link_with: libvecblas, include_directories: public_include)
meson.override_dependency('vecblas', vecblas_dep)

static_needs = ['-lm', '-ldl', '-pthread'] + (openmp.found() ? ['-fopenmp'] : [])
pkgconfig.generate(
  name: 'vecblas',
  description: 'Strided-vector routines (BLAS level 1) for NVIDIA GPUs and the host',
  libraries: ['-L${libdir}', '-lvecblas'],
  libraries_private: static_needs,
)

# Meson's own CMake module would need CMake on every machine that builds this.
for_cmake = {
  'VERSION': meson.project_version(),
  'LIBDIR': get_option('prefix') / get_option('libdir'),
  'INCLUDEDIR': get_option('prefix') / get_option('includedir'),
  'STATIC_NEEDS': ' '.join(static_needs),
}
foreach name : ['vecblasConfig.cmake', 'vecblasConfigVersion.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    configuration: for_cmake,
    format: 'cmake@',
    install_dir: get_option('libdir') / 'cmake/vecblas',
  )
endforeach

# The libraries over this one use its private symbols, so each loads the copy that was installed beside it.
sibling = {
  'link_with': libvecblas,
  'include_directories': private_include,
  'gnu_symbol_visibility': 'hidden',
  'version': meson.project_version(),
  'install': true,
  'install_rpath': '$ORIGIN',
}
subdir('dropin')
subdir('fortran')
subdir('python')
if mpi.found()
  subdir('mpi')
endif
if has_sundials
  subdir('sundials')
endif
