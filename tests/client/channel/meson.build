suites += {
  'channel': {
    'sources': files(
      'access_test.c',
      'call_test.c',
      'ending_test.c',
      'health_test.c',
      'lookup_test.c',
      'peer.c',
      'port.c',
      'socket_test.c',
    ),
    'dependencies': channel_dep,
  },
}
