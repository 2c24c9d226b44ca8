suites += {
  'page': {
    'sources': files(
      '../../sdk/walker.c',
      '../program.c',
      'answers_test.c',
      'browser.c',
      'browser_test.c',
      'history_test.c',
      'hits_test.c',
      'http_test.c',
      'reach_test.c',
      'scene.c',
      'status_test.c',
      'verdicts_test.c',
      'visit.c',
    ),
    'dependencies': [cli_dep, jansson],
  },
}
