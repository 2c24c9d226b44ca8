bench_sources = files('core.c', 'demo_crowd.c', 'floor.c', 'link.c', 'main.c', 'probe.c', 'replay.c', 'tape.c')
executable('probe', bench_sources, dependencies: [cli_dep, ticker_dep, recording_dep])

if get_option('bench')
  add_languages('cpp', native: false)
  grpcpp = [dependency('grpc++', include_type: 'system'), dependency('protobuf', include_type: 'system')]
  subdir('sixphase/v1')
  executable(
    'rival',
    'rival.cc',
    'rival_world.cc',
    rival_messages,
    cpp_args: '-DNDEBUG',
    dependencies: [grpcpp, ticker_dep],
    override_options: ['cpp_std=c++17', 'warning_level=1'],
  )
endif
