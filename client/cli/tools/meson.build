cli_sources += files(
  'inspector.c',
  'remote.c',
  'request.c',
  'watch.c',
)
cli_uses += [channel_dep]
