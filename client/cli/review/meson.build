cli_sources += files(
  'actor.c',
  'camera.c',
  'card.c',
  'export.c',
  'figure.c',
  'marks.c',
  'review.c',
  'sheet.c',
  'speeds.c',
  'stick.c',
  'timeline.c',
)
cli_sources += custom_target(
  input: 'sheet.css',
  output: 'sheet_style.c',
  command: [find_program('../../../scripts/embed.sh'), 'spi_sheet_style', '@INPUT@'],
  capture: true,
)
