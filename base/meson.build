base_sources = files('budget.c', 'buffer.c', 'error.c', 'memory.c', 'nearest.c', 'table.c', 'text.c')
base_sources += files('system' / system / 'clock.c')

base_library = static_library('base', base_sources, include_directories: root, pic: true)
base_dep = declare_dependency(link_with: base_library, include_directories: root)

if not with_programs
  subdir_done()
endif

subdir('system')

# Apart, since the SDK's archive takes in all of base_library.
options_dep = declare_dependency(
  link_with: static_library('options', 'options.c', dependencies: [base_dep, libm]),
  dependencies: [base_dep, libm],
)

# For the readers of people's files. The SDK reads none, and so needs no iconv.
reading_dep = declare_dependency(
  link_with: static_library('reading', 'decoding.c', 'warning.c', dependencies: system_dep),
  dependencies: system_dep,
)
