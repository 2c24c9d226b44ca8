system_dep = declare_dependency(
  link_with: static_library('system', 'posix/sleep.c', dependencies: base_dep),
  dependencies: base_dep,
)
