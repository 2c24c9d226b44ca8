ops_sources = files(
  'exposition.c',
  'http.c',
  'log.c',
  'record_file.c',
  'record_folder.c',
  'recorder.c',
  'resources.c',
  'signals.c',
)
ops_uses = [base_dep, dependency('libmicrohttpd', include_type: 'system'), libuv, recording_dep]

ops_dep = declare_dependency(
  link_with: static_library('ops', ops_sources, dependencies: ops_uses),
  dependencies: ops_uses,
)
