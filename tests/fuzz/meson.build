samples_dep = declare_dependency(
  link_with: static_library('samples', 'samples.c', dependencies: [server_dep, json_dep]),
  dependencies: [event_log_dep, server_dep, json_dep, libm],
)

# With fuzzer.c, which only libFuzzer links, so that every build of the tests checks it.
fuzz_targets = static_library(
  'fuzz-targets',
  files(
    '../core/invariants.c',
    'analyzer.c',
    'bvh.c',
    'connection.c',
    'curve.c',
    'frames.c',
    'fuzzer.c',
    'fast_events.c',
    'fast_tick.c',
    'fbx.c',
    'gltf.c',
    'profile_bytes.c',
    'profile_json.c',
    'recording.c',
    'reply.c',
    'target.c',
    'ticks.c',
    'tokens.c',
  ),
  dependencies: [samples_dep, cli_dep, fbx_writer_dep],
)

suites += {
  'fuzz': {
    'sources': files('connection_test.c', 'seeds_test.c'),
    'dependencies': [declare_dependency(link_with: fuzz_targets), samples_dep, cli_dep],
  },
}

if get_option('fuzzer')
  executable(
    'fuzzer',
    link_whole: fuzz_targets,
    link_args: '-fsanitize=fuzzer',
    dependencies: [samples_dep, cli_dep],
  )
endif
