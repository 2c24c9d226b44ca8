cli_sources += files(
  'feed.c',
  'inspector.c',
  'lookup.c',
  'phrase.c',
  'remote.c',
)
cli_uses += [channel_dep, jansson]
