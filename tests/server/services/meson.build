suites += {
  'services': {
    'sources': files(
      'analyzer_test.c',
      'arena_test.c',
      'health_test.c',
      'inspector_test.c',
      'claim_test.c',
      'listing_test.c',
      'messages.c',
      'peer.c',
      'fast_test.c',
      'program_test.c',
      'read_test.c',
      'reflection_test.c',
      'registry_test.c',
      'reply_test.c',
      'ticker_test.c',
      'tokens_test.c',
    ),
    'dependencies': [server_dep, channel_dep],
  },
}
