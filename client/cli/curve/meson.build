cli_sources += files(
  'convert.c',
  'correct.c',
  'csv.c',
  'csv_row.c',
  'document.c',
  'nested.c',
  'read.c',
  'token.c',
)
