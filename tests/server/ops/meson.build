suites += {
  'ops': {
    'sources': files(
      '../services/messages.c',
      '../services/peer.c',
      'access_test.c',
      'drain_test.c',
      'flow_test.c',
      'http_test.c',
      'limits_test.c',
      'log_test.c',
      'operator.c',
      'recorder_test.c',
      'start_test.c',
    ),
    'dependencies': [server_dep, channel_dep],
  },
}
