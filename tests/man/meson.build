suites += {
  'man': {
    'sources': files('../client/cli/program.c', 'log_events_test.c', 'pages_test.c', 'unit_test.c'),
    'dependencies': server_dep,
  },
}
