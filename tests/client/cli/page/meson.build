suites += {
  'page': {
    'sources': files(
      '../../sdk/walker.c',
      '../program.c',
      'browser.c',
      'browser_test.c',
      'hits_test.c',
      'http_test.c',
      'scene.c',
    ),
    'dependencies': [cli_dep, jansson],
  },
}
