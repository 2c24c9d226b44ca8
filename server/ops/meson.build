ops_sources = files('flags.c', 'log.c', 'signals.c')

ops_dep = declare_dependency(
  link_with: static_library('ops', ops_sources, dependencies: [base_dep, libuv]),
  dependencies: [base_dep, libuv],
)
