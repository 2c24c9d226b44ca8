suites += {
  'replay': {
    'sources': files('../program.c', 'difference_test.c', 'replay_test.c'),
    'dependencies': cli_dep,
  },
}
