suites += {
  'tools': {
    'sources': files(
      '../../sdk/game.c',
      '../../sdk/walker.c',
      '../program.c',
      '../screen.c',
      'actions_test.c',
      'commands_test.c',
      'printing_test.c',
    ),
    'dependencies': [cli_dep, jansson],
  },
}
