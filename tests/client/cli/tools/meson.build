suites += {
  'tools': {
    'sources': files(
      '../../sdk/game.c',
      '../program.c',
      '../screen.c',
      'commands_test.c',
      'printing_test.c',
    ),
    'dependencies': [cli_dep, jansson],
  },
}
