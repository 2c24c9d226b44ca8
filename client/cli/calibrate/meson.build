cli_sources += files(
  'calibration.c',
  'clip_rig.c',
  'gaits.c',
  'bone_stats.c',
  'legs.c',
  'limbs.c',
  'pace.c',
  'local_play.c',
  'report.c',
  'stiff_limbs.c',
  'strikes.c',
)
cli_uses += jansson
