has_module = {}
foreach name : ['pytest', 'numpy', 'torch', 'cupy']
  finds = 'import importlib.util as u; exit(not u.find_spec("@0@"))'.format(name)
  has_module += {name: run_command(python, '-c', finds, check: false).returncode() == 0}
endforeach
if not (has_module['pytest'] and has_module['numpy'])
  warning('The Python package is not tested, since that needs pytest and NumPy.')
  subdir_done()
endif

pytest = ['-B', '-m', 'pytest', '-q', '-p', 'no:cacheprovider', meson.current_source_dir(), '--library']
package_path = 'PYTHONPATH=' + meson.project_build_root() / 'src/python'
with_package = {'env': [package_path], 'depends': python_package}
foreach name : has_module['torch'] ? ['numpy', 'torch'] : ['numpy']
  test('python-' + name, python, args: [pytest, name], suite: 'host', timeout: 900, kwargs: with_package)
endforeach
if cuda
  with_standin_driver = environment(package_path)
  with_standin_driver.prepend('LD_LIBRARY_PATH', meson.project_build_root() / 'tests/standin')
  test('python', python, args: [pytest, 'driver'], env: with_standin_driver,
       depends: [python_package, standin, standin_compiler], kwargs: on_standin)
  foreach name, is_here : {'driver': true, 'cupy': has_module['cupy'], 'torch-cuda': has_module['torch']}
    if is_here
      test('python-' + name, needs_gpu, args: [python.full_path(), pytest, name], kwargs: on_gpu + with_package)
    endif
  endforeach
endif
