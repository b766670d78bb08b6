# A folder of its own, so that nothing else finds this libblas.
adapter = shared_library('blas', 'adapter.c', soversion: 3, dependencies: vecblas_dep)
on_both += {'netlib': [python.full_path(), files('run_testers.py'), adapter]}
