base_sources = files('budget.c', 'buffer.c', 'error.c', 'memory.c', 'nearest.c', 'table.c', 'text.c')

base_dep = declare_dependency(
  link_with: static_library('base', base_sources, include_directories: root),
  include_directories: root,
)
