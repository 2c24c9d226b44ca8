cli_sources += files(
  'calibration.c',
  'figure.c',
  'gaits.c',
  'bone_stats.c',
  'limbs.c',
  'pace.c',
  'rehearsal.c',
  'report.c',
  'strikes.c',
)
cli_uses += [core_dep, jansson]
