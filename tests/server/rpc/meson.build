suites += {
  'rpc': {
    'sources': files(
      'bind_test.c',
      'client.c',
      'flow_test.c',
      'guard_test.c',
      'ledger_test.c',
      'lifetime_test.c',
      'loan_test.c',
      'pair.c',
      'protocol_test.c',
      'service.c',
      'site.c',
      'socket_test.c',
      'tls_test.c',
      'watch_test.c',
    ),
    'dependencies': rpc_dep,
  },
}
