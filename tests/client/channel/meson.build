suites += {
  'channel': {
    'sources': files(
      'access_test.c',
      'call_test.c',
      'ending_test.c',
      'health_test.c',
      'peer.c',
      'port.c',
      'resolve_test.c',
      'socket_test.c',
    ),
    'dependencies': channel_dep,
  },
}
