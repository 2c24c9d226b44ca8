subdir('hits')
subdir('rig')

game_sources = files('world_driver.c', 'invariants.c', 'motions.c')

suites += {
  'model': {
    'sources': files(
      'model/boundary_test.c',
      'model/curve_test.c',
      'model/profile_test.c',
      'model/rate_test.c',
      'model/same_profile_test.c',
      'model/snapshot_test.c',
      'model/watermark_test.c',
    ),
    'dependencies': model_dep,
  },
  'analysis': {
    'sources': game_sources + files(
      'analysis/actions_test.c',
      'analysis/clocks_test.c',
      'analysis/contexts_test.c',
      'analysis/forecasts_test.c',
      'analysis/engines_test.c',
      'analysis/feet_test.c',
      'analysis/footfalls_test.c',
      'analysis/gaits_test.c',
      'analysis/hit_windows_test.c',
      'analysis/lessons_test.c',
      'analysis/planting_test.c',
      'analysis/play_test.c',
      'analysis/properties_test.c',
      'analysis/regions_test.c',
      'analysis/stages_test.c',
      'walker.c',
    ),
    'dependencies': core_dep,
  },
  'world': {
    'sources': game_sources + files(
      'world/session_table_test.c',
      'world/session_test.c',
      'world/warnings_test.c',
      'world/world_test.c',
    ),
    'dependencies': core_dep,
  },
}
