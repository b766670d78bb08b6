in_package = {'install': true, 'install_dir': python.get_install_dir(pure: false) / 'vecblas', 'install_tag': 'python-runtime'}

# The extension holds the whole library. Meson 1.0 has no option for Python's stable interface, so its name and its
# macro are written out. A free-threaded Python has no such interface.
is_stable = '@0@'.format(python.get_variable('Py_GIL_DISABLED', 0)) != '1'
python_package = [shared_module('_core.' + (is_stable ? 'abi3' : python.get_variable('SOABI')), python_sources,
  name_prefix: '',
  objects: shared_vecblas.extract_all_objects(recursive: false),
  link_with: host_kernels,
  c_args: [is_stable ? '-DPy_LIMITED_API=0x030b0000' : [], core_flags, across_files],
  link_args: across_files + ['-Wl,--version-script=' + python_map],
  link_depends: python_map,
  dependencies: [python_headers.partial_dependency(compile_args: true, includes: true), system_deps, openmp],
  include_directories: private_include,
  gnu_symbol_visibility: 'hidden',
  kwargs: in_package,
)]
foreach name : ['__init__.py', '_core.pyi', '_csr.py', '_formulas.py', '_frameworks.py', 'py.typed']
  python_package += fs.copyfile(name, kwargs: in_package)
endforeach
alias_target('python-package', python_package)
