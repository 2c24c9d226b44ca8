suites += {
  'base': {
    'sources': files('budget_test.c', 'buffer_test.c', 'decoding_test.c', 'list_test.c', 'options_test.c', 'table_test.c', 'text_test.c'),
    'dependencies': [base_dep, options_dep, reading_dep],
  },
}
