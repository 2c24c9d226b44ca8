suites += {
  'rpc': {
    'sources': files(
      'client.c',
      'flow_test.c',
      'lifetime_test.c',
      'pair.c',
      'protocol_test.c',
      'service.c',
      'socket_test.c',
    ),
    'dependencies': rpc_dep,
  },
}
