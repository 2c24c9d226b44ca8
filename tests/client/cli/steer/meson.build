suites += {
  'steer': {
    'sources': files(
      '../../calibration/creature.c',
      '../program.c',
      '../screen.c',
      'command_test.c',
      'steer_test.c',
    ),
    'dependencies': [cli_dep],
  },
}
