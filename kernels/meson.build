# nvcc runs in custom targets: Meson 1.0's own CUDA support does not rebuild a kernel when a header changes.
nvcc = find_program('nvcc', '/usr/local/cuda/bin/nvcc', required: get_option('cuda'))
nvcc_version = nvcc.found() ? run_command(nvcc, '--version', check: true).stdout().split('release ')[1].split(',')[0] : '0'
cuda = get_option('cuda').require(nvcc_version.version_compare('>=13.0'),
                                  error_message: 'nvcc 13 or later is needed').allowed()
kernel_images = []
if not cuda
  subdir_done()
endif

# nvcc may be a link or a wrapper, so ask it where its toolkit is.
nvcc_steps = run_command(nvcc, '--dryrun', '-E', files('launch.cu'), check: true).stderr()
cuda_root = nvcc_steps.split('#$ TOP=')[1].split('\n')[0]
cuda_headers = declare_dependency(compile_args: ['-isystem', cuda_root / 'include'])
bin2c = find_program(cuda_root / 'bin' / 'bin2c')

gpu_archs = []
foreach arch : get_option('gpu_archs')
  # sm_110 is Jetson Thor, which shares its chip with an Arm CPU.
  if arch != '110' or host_machine.cpu_family() == 'aarch64' or arch == get_option('gpu_archs')[-1]
    gpu_archs += arch
  endif
endforeach
assert(gpu_archs.length() > 0, 'gpu_archs needs at least one architecture, such as 90')
nvcc_flags = common_defines + ['-std=c++20', '-fmad=false', '-I' + meson.current_source_dir()]
nvcc_flags += get_option('werror') ? ['-Werror=all-warnings'] : []
no_local_memory = get_option('werror') ? ['-Xptxas=--warn-on-local-memory-usage,--warn-on-spills'] : []
gencode = ['-gencode=arch=compute_@0@,code=compute_@0@'.format(gpu_archs[-1])]
foreach arch : gpu_archs
  gencode += '-gencode=arch=compute_@0@,code=sm_@0@'.format(arch)
endforeach

foreach letter, file : element_types
  fatbin = custom_target(
    input: 'launch.cu',
    output: letter + '.fatbin',
    depfile: letter + '.d',
    # Without jump tables, a formula's every step would search for its case.
    command: [nvcc, '-fatbin', '--compress-mode=size', '--jump-table-density=40', nvcc_flags, no_local_memory, gencode,
              '-DVB_TYPE_FILE=<types/@0@.h>'.format(file), '-MD', '-MF', '@DEPFILE@', '@INPUT@', '-o', '@OUTPUT@'],
  )
  kernel_images += custom_target(
    input: fatbin,
    output: 'image_@0@.c'.format(letter),
    command: [bin2c, '--const', '--type', 'longlong', '--name', 'vb_image_' + letter, '@INPUT@'],
    capture: true,
  )
endforeach
