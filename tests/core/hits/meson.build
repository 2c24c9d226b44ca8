suites += {
  'hits': {
    'sources': files(
      '../motions.c',
      'clues_test.c',
      'fighter.c',
      'fighter_test.c',
      'one_arm_test.c',
      'properties_test.c',
    ),
    'dependencies': core_dep,
  },
}
