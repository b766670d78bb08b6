solvers = []
foreach name : ['nvecserial', 'arkode', 'cvode', 'idas', 'kinsol']
  if name not in sundials_solvers
    message('The tests of the SUNDIALS vector are left out, for want of sundials_' + name)
    subdir_done()
  endif
  solvers += sundials_solvers[name]
endforeach
on_both += {
  'sundials': [executable('test-sundials', 'main.c', 'test_operations.c', 'test_solvers.c', 'test_vector.c',
                          '../support/listen.c',
                          include_directories: '../support',
                          dependencies: [vecblas_sundials_dep, solvers, cmocka, system_deps])],
}
