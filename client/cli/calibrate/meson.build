cli_sources += files(
  'clip_paths.c',
  'collection.c',
  'corrections.c',
  'family.c',
  'profile_parts.c',
  'progress.c',
  'report.c',
)
cli_uses += [calibration_dep, jansson]
