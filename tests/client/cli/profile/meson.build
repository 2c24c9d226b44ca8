suites += {
  'profile': {
    'sources': files('../program.c', 'commands_test.c', 'profile_file_test.c'),
    'dependencies': cli_dep,
  },
}
