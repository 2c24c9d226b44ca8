cli_sources += files(
  'feed.c',
  'inquiry.c',
  'inspector.c',
  'lookup.c',
  'phrase.c',
  'remote.c',
  'watch.c',
)
cli_uses += [channel_dep, jansson]
