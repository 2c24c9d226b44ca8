suites += {
  'review': {
    'sources': files(
      '../../calibration/creature.c',
      '../program.c',
      'command_test.c',
      'export_test.c',
      'figure_test.c',
      'marks_test.c',
      'sheet_test.c',
    ),
    'dependencies': [cli_dep, jansson],
  },
}
