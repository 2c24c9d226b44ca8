suites += {
  'slide': {
    'sources': files('slide_test.c'),
    'dependencies': [cli_dep],
  },
}
