suites += {
  'grpc': {
    'sources': files('address_test.c', 'framing_test.c', 'output_test.c', 'status_test.c', 'timeout_test.c'),
    'dependencies': grpc_dep,
  },
  'tls': {'sources': files('tls_test.c'), 'dependencies': tls_dep},
}
