cli_sources += files(
  'format.c',
  'inspector.c',
  'lookup.c',
  'remote.c',
  'update_printer.c',
)
cli_uses += [channel_dep, jansson]
