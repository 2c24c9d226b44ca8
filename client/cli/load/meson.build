cli_sources += files(
  'clip_loop.c',
  'determinism_check.c',
  'driver.c',
  'frame_tracker.c',
  'histogram.c',
  'outcome.c',
  'report.c',
  'trial.c',
)
cli_uses += [jansson]
