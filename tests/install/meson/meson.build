project('consumer', 'c')
executable('consumer', '../consumer.c', dependencies: dependency('vecblas', default_options: 'cuda=disabled'))
