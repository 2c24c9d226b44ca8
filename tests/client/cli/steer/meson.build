suites += {
  'steer': {
    'sources': files(
      '../calibrate/creature.c',
      '../program.c',
      '../screen.c',
      'command_test.c',
      'steer_test.c',
    ),
    'dependencies': [cli_dep],
  },
}
