# What the command line needs of its system. Each header has a file in posix/ and one in windows/.
system_sources = files('path.c')
foreach name : ['console.c', 'files.c', 'interrupt.c', 'sleep.c', 'transcode.c']
  system_sources += files(system / name)
endforeach
if on_windows
  system_sources += files('windows/wide.c')
endif

system_dep = declare_dependency(
  link_with: static_library('system', system_sources, dependencies: base_dep, build_by_default: false),
  dependencies: base_dep,
)
