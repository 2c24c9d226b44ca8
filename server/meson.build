subdir('rpc')
subdir('ops')
subdir('services')

server_sources = files(
  'access.c',
  'chores.c',
  'drain.c',
  'metrics.c',
  'serve.c',
  'settings.c',
  'start.c',
)
server_needs = [ops_dep, options_dep, services_dep, tls_dep]
server_dep = declare_dependency(
  link_with: static_library('server', server_sources, dependencies: server_needs),
  dependencies: server_needs,
)
