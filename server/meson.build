subdir('rpc')
subdir('ops')
subdir('services')

server_needs = [ops_dep, services_dep]
server_dep = declare_dependency(
  link_with: static_library('server', files('drain.c', 'serve.c', 'settings.c'), dependencies: server_needs),
  dependencies: server_needs,
)
