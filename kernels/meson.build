# nvcc runs in custom targets: Meson 1.0's own CUDA support does not rebuild a kernel when a header changes.
nvcc = find_program('nvcc', '/usr/local/cuda/bin/nvcc', required: get_option('cuda'))
nvcc_version = nvcc.found() ? run_command(nvcc, '--version', check: true).stdout().split('release ')[1].split(',')[0] : '0'
too_old = nvcc.found() and nvcc_version.version_compare('<12.4')
why_not = '@0@ is from CUDA @1@, and the CUDA back end needs 12.4 or later'.format(
  nvcc.found() ? nvcc.full_path() : '', nvcc_version)
cuda = get_option('cuda').require(nvcc.found() and not too_old, error_message: why_not).allowed()
if too_old
  warning(why_not + '. THIS BUILD WILL NOT USE A GPU.')
endif
cuda_major = cuda ? nvcc_version.split('.')[0] : '13' # cuBLAS's too
kernel_images = []
if not cuda
  subdir_done()
endif

# nvcc may be a link or a wrapper, so ask it where its toolkit is. Debian's names none: the compiler's own paths have it.
nvcc_steps = run_command(nvcc, '--dryrun', '-E', files('launch.cu'), check: true).stderr()
cuda_headers = declare_dependency()
cuda_lib_dirs = []
if nvcc_steps.contains('#$ TOP=')
  cuda_root = nvcc_steps.split('#$ TOP=')[1].split('\n')[0]
  cuda_headers = declare_dependency(compile_args: ['-isystem', cuda_root / 'include'])
  cuda_lib_dirs = [cuda_root / 'lib64', cuda_root / 'lib']
endif
bin2c = find_program(nvcc_steps.split('#$ _HERE_=')[1].split('\n')[0] / 'bin2c', 'bin2c')

embedded_headers = custom_target(
  input: ['formula/generated.h', 'formula/offsets.h', 'formula/pass.h', 'formula/ranks.h', 'functions/all.h',
          'types/float.h', 'types/double.h'],
  output: 'headers.c',
  depfile: 'headers.d',
  command: [python, files('embed.py'), '@OUTPUT@', '@DEPFILE@', meson.current_source_dir(), '@INPUT@'],
)

nvcc_flags = common_defines + ['-std=c++20', '-fmad=false', '-Wno-deprecated-gpu-targets',
                               '-I' + meson.current_source_dir()]
nvcc_flags += get_option('werror') ? ['-Werror=all-warnings'] : []

gpu_archs = get_option('gpu_archs')
assert(gpu_archs.length() > 0, 'gpu_archs needs at least one architecture, such as 90')
if gpu_archs == ['none']
  gpu_archs = []
  kernel_images = files('no_images.c')
  subdir_done()
endif
if gpu_archs == ['auto']
  # Code for one GPU serves the later ones of its major version, but not Jetsons, which share a chip with an Arm CPU.
  jetsons = ['87', '101', '110']
  offered = run_command(nvcc, '--list-gpu-code', check: true).stdout().split()
  gpu_archs = []
  foreach arch : ['70', '75', '80', '86', '87', '90', '100', '101', '110', '120']
    if 'sm_' + arch in offered and (arch not in jetsons or host_machine.cpu_family() == 'aarch64')
      gpu_archs += arch
    endif
  endforeach
endif
compress = nvcc_version.version_compare('>=12.8') ? '--compress-mode=size' : '-Xfatbin=-compress-all'
# The kernels' register budgets are tuned for nvcc 13.
holds_budgets = get_option('werror') and cuda_major == '13'
no_local_memory = holds_budgets ? ['-Xptxas=--warn-on-local-memory-usage,--warn-on-spills'] : []

# Most of nvcc's time goes into PTX, and these take the same PTX as an earlier architecture.
same_ptx = {'86': '80', '87': '80', '120': '100'}
gencode = []
foreach arch : gpu_archs
  ptx = same_ptx.get(arch, arch)
  gencode += '-gencode=arch=compute_@0@,code=sm_@1@'.format(ptx in gpu_archs ? ptx : arch, arch)
  if arch == gpu_archs[-1]
    gencode += '-gencode=arch=compute_@0@,code=compute_@0@'.format(ptx in gpu_archs ? ptx : arch)
  endif
endforeach

strict_nvcc = find_program('strict-nvcc')
foreach letter, file : element_types
  fatbin = custom_target(
    input: 'launch.cu',
    output: letter + '.fatbin',
    depfile: letter + '.d',
    # Without jump tables, a formula's every step would search for its case.
    command: [strict_nvcc, nvcc, '-fatbin', compress, '--jump-table-density=40', nvcc_flags, no_local_memory, gencode,
              '-DVB_TYPE_FILE=<types/@0@.h>'.format(file), '-MD', '-MF', '@DEPFILE@', '@INPUT@', '-o', '@OUTPUT@'],
  )
  kernel_images += custom_target(
    input: fatbin,
    output: 'image_@0@.c'.format(letter),
    command: [bin2c, '--const', '--type', 'longlong', '--name', 'vb_image_' + letter, '@INPUT@'],
    capture: true,
  )
endforeach
