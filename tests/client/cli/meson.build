suites += {
  'cli': {
    'sources': files(
      'play_test.c',
      'poses_test.c',
      'program.c',
      'rate_test.c',
      'screen.c',
      'shell_test.c',
      'timeline_test.c',
      'warnings_test.c',
    ),
    'dependencies': [cli_dep, jansson],
  },
}
subdir('tools')
subdir('page')
subdir('plot')
subdir('replay')
subdir('load')
subdir('slide')
subdir('steer')
subdir('calibrate')
subdir('review')
subdir('profile')
subdir('curve')
