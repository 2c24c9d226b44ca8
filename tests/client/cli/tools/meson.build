suites += {
  'tools': {
    'sources': files(
      '../../sdk/game.c',
      '../../sdk/walker.c',
      '../program.c',
      '../screen.c',
      'access_test.c',
      'actions_test.c',
      'commands_test.c',
      'printing_test.c',
      'recording_test.c',
    ),
    'dependencies': [cli_dep, jansson, server_dep],
  },
}
