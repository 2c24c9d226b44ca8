suites += {
  'load': {
    'sources': files(
      '../program.c',
      'histogram_test.c',
      'ledger_test.c',
      'load_test.c',
      'routine_test.c',
      'search_test.c',
      'twins_test.c',
    ),
    'dependencies': [cli_dep, jansson],
  },
}
