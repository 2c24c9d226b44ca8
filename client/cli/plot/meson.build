cli_sources += files(
  'chart.c',
  'forecast_marks.c',
  'hit_marks.c',
  'lanes.c',
  'output_file.c',
  'rate_plot.c',
  'run_plot.c',
  'svg.c',
)
