suites += {
  'rpc': {
    'sources': files(
      'bind_test.c',
      'client.c',
      'flow_test.c',
      'guard_test.c',
      'guests_test.c',
      'lifetime_test.c',
      'loan_test.c',
      'memory_pool_test.c',
      'pair.c',
      'protocol_test.c',
      'service.c',
      'site.c',
      'socket_test.c',
      'timeouts_test.c',
      'tls_test.c',
    ),
    'dependencies': rpc_dep,
  },
}
