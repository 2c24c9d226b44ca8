suites += {
  'load': {
    'sources': files(
      '../program.c',
      'clip_loop_test.c',
      'determinism_check_test.c',
      'frame_tracker_test.c',
      'histogram_test.c',
      'load_test.c',
      'search_test.c',
    ),
    'dependencies': [cli_dep, jansson],
  },
}
