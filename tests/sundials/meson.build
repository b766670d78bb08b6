solvers = []
foreach name : ['nvecserial', 'arkode', 'ida', 'kinsol']
  solvers += cc.find_library('sundials_' + name)
endforeach
on_both += {
  'sundials': [executable('test-sundials', 'main.c', 'test_operations.c', 'test_solvers.c', 'test_vector.c',
                          '../support/listen.c',
                          include_directories: '../support',
                          dependencies: [vecblas_sundials_dep, solvers, cmocka, system_deps])],
}
