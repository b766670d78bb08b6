solvers = []
foreach name : ['nvecserial', 'arkode', 'cvode', 'idas', 'kinsol']
  if name not in sundials_solvers
    message('The tests of the SUNDIALS vector are left out, for want of sundials_' + name)
    subdir_done()
  endif
  solvers += sundials_solvers[name]
endforeach
test_sundials = executable('test-sundials', 'main.c', 'test_operations.c', 'test_solvers.c', 'test_vector.c',
                           '../support/listen.c',
                           include_directories: '../support',
                           dependencies: [vecblas_sundials_dep, solvers, cmocka, system_deps])
on_both += {'sundials': [test_sundials]}

# Only a GPU that runs behind the host shows whether a managed vector waits, or has memory of its own.
if cuda
  with_standin_driver = environment({'VECBLAS_BACKEND': 'cuda'})
  with_standin_driver.prepend('LD_LIBRARY_PATH', meson.project_build_root() / 'tests/standin')
  test('sundials', test_sundials, env: with_standin_driver, depends: standin, kwargs: on_standin)
endif
