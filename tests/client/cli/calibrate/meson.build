suites += {
  'calibrate': {
    'sources': files(
      '../../../core/hits/fighter.c',
      '../program.c',
      'calibrate_test.c',
      'calibration_test.c',
      'creature.c',
      'folder_test.c',
      'gaits_test.c',
      'hits_test.c',
      'legs_test.c',
      'limbs_test.c',
      'strikes_test.c',
    ),
    'dependencies': [cli_dep, jansson],
  },
}
