suites += {
  'channel': {
    'sources': files(
      'call_test.c',
      'ending_test.c',
      'health_test.c',
      'peer.c',
      'socket_test.c',
    ),
    'dependencies': channel_dep,
  },
}
