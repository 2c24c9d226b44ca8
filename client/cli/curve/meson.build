cli_sources += files(
  'convert.c',
  'correct.c',
  'csv.c',
  'csv_row.c',
  'csv_table.c',
  'document.c',
  'unreal_or_json.c',
  'read.c',
  'token.c',
)
