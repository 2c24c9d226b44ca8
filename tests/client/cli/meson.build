suites += {
  'cli': {
    'sources': files(
      'arguments_test.c',
      'play_test.c',
      'program.c',
      'rate_test.c',
      'screen.c',
      'shell_test.c',
      'timeline_test.c',
    ),
    'dependencies': [cli_dep, jansson],
  },
}
