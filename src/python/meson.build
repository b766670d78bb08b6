# The package is laid out in the build folder too, so that tests can import it from there.
python_headers = python.dependency(required: get_option('python'), include_type: 'system')
has_python = get_option('python').require(python_headers.found() and python.language_version().version_compare('>=3.11'),
                                          error_message: 'it needs Python 3.11 or later, with its headers').allowed()
if has_python
  python_sources = files('arguments.c', 'arrays.c', 'csr.c', 'formula.c', 'handles.c', 'module.c', 'numbers.c',
                         'routine.c', 'routines.c', 'shapes.c', 'views.c')
  python_map = meson.current_source_dir() / 'python.map'
  subdir('vecblas')
endif
