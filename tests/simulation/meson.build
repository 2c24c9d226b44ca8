suites += {
  'simulation': {
    'sources': files(
      '../core/invariants.c',
      'faults.c',
      'faults_test.c',
      'player.c',
      'memory_test.c',
      'network.c',
      'referee.c',
      'run.c',
      'script.c',
      'server.c',
      'tool.c',
      'verdict.c',
    ),
    'dependencies': [sdk_internal_dep, services_dep],
  },
}
