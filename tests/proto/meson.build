kinds = custom_target(
  input: 'kinds.proto',
  output: ['kinds.pb-c.c', 'kinds.pb-c.h'],
  command: [protoc, '--proto_path=' + meson.current_source_dir(), '--c_out=@OUTDIR@', 'kinds.proto'],
)
kinds_dep = declare_dependency(
  link_with: static_library('kinds', kinds, dependencies: protobuf_c, c_args: '-w'),
  sources: kinds[1],
  include_directories: include_directories('.', is_system: true),
)

suites += {
  'wire': {
    'sources': files('events_test.c', 'profile_test.c', 'unpack_test.c'),
    'dependencies': [wire_dep, decoding_dep],
  },
  'recording': {'sources': files('recording_test.c'), 'dependencies': recording_dep},
  'json': {
    'sources': files('number_test.c', 'parse_test.c', 'print_test.c'),
    'dependencies': [json_dep, kinds_dep],
  },
}
