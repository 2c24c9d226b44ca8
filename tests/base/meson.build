suites += {
  'base': {
    'sources': files('buffer_test.c', 'table_test.c', 'text_test.c'),
    'dependencies': base_dep,
  },
}
