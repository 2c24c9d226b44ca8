cli_sources += files(
  'action_tables.c',
  'event_lines.c',
  'format.c',
  'inspector.c',
  'lookup.c',
  'remote.c',
  'update_printer.c',
)
cli_uses += [channel_dep, jansson]
