suites += {
  'curve': {
    'sources': files('../program.c', 'command_test.c', 'formats_test.c'),
    'dependencies': [cli_dep],
  },
}
