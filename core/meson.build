# The core speaks in the public header's types.
public_dep = declare_dependency(include_directories: include_directories('../client/sdk/include'))

subdir('model/rig')

model_sources = files(
  'model/action.c',
  'model/action_spec.c',
  'model/boundary.c',
  'model/contexts.c',
  'model/curve.c',
  'model/hit_list.c',
  'model/hit_windows.c',
  'model/humanoid.c',
  'model/name.c',
  'model/pose.c',
  'model/profile.c',
  'model/profile_spec.c',
  'model/rate.c',
  'model/same_profile.c',
  'model/snapshot.c',
  'model/status.c',
  'model/watermark.c',
  'model/windows.c',
)
model_library = static_library('model', model_sources, dependencies: [base_dep, public_dep, rig_dep, libm], pic: true)
model_dep = declare_dependency(link_with: model_library, dependencies: [base_dep, public_dep, rig_dep, libm])

core_sources = files(
  'analysis/actions.c',
  'analysis/analyzer.c',
  'analysis/beat.c',
  'analysis/boundary_queue.c',
  'analysis/contact.c',
  'analysis/continuity.c',
  'analysis/peak_fit.c',
  'analysis/feet.c',
  'analysis/footfalls.c',
  'analysis/gaits.c',
  'analysis/pace.c',
  'analysis/planting.c',
  'analysis/soles.c',
  'analysis/velocity_filter.c',
  'analysis/play.c',
  'analysis/reach.c',
  'analysis/regions.c',
  'analysis/learned_actions.c',
  'analysis/learned_hits.c',
  'analysis/learned_strokes.c',
  'analysis/learning.c',
  'analysis/lesson.c',
  'analysis/stages.c',
  'analysis/terrain.c',
  'analysis/tracing.c',
  'analysis/track.c',
  'hits/find_hits.c',
  'world/session_table.c',
  'world/session.c',
  'world/vitals.c',
  'world/warnings.c',
  'world/world.c',
)
core_library = static_library('core', core_sources, dependencies: model_dep, pic: true)
core_dep = declare_dependency(link_with: core_library, dependencies: model_dep)
