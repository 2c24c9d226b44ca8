cli_sources += files(
  'driver.c',
  'histogram.c',
  'ledger.c',
  'outcome.c',
  'report.c',
  'routine.c',
  'trial.c',
  'twins.c',
)
cli_uses += [jansson]
