suites += {
  'calibration': {
    'sources': files(
      '../../core/hits/fighter.c',
      'calibration_test.c',
      'creature.c',
      'gaits_test.c',
      'hits_test.c',
      'legs_test.c',
      'library_test.c',
      'limbs_test.c',
      'strikes_test.c',
    ),
    'dependencies': [calibration_dep, clips_dep],
  },
}
