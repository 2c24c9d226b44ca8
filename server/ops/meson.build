ops_sources = files('flags.c', 'log.c', 'record_file.c', 'recorder.c', 'signals.c')
ops_uses = [base_dep, libuv, recording_dep]

ops_dep = declare_dependency(
  link_with: static_library('ops', ops_sources, dependencies: ops_uses),
  dependencies: ops_uses,
)
