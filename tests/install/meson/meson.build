project('consumer', 'c')
executable('consumer', '../consumer.c', dependencies: dependency('vecblas', default_options: 'cuda=disabled'))
executable('cublas_consumer', '../cublas_consumer.c', dependencies: dependency('vecblas-cublas'))
