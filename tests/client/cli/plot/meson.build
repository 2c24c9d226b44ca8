suites += {
  'plot': {
    'sources': files('../program.c', '../screen.c', 'output_file_test.c', 'plot_test.c'),
    'dependencies': [cli_dep],
  },
}
