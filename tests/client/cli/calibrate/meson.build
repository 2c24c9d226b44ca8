suites += {
  'calibrate': {
    'sources': files('../../calibration/creature.c', '../program.c', 'calibrate_test.c', 'folder_test.c'),
    'dependencies': [cli_dep, jansson],
  },
}
