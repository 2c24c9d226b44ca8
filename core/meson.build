subdir('model/rig')

model_sources = files(
  'model/boundary.c',
  'model/curve.c',
  'model/humanoid.c',
  'model/name.c',
  'model/profile.c',
  'model/profile_spec.c',
  'model/rate.c',
  'model/snapshot.c',
  'model/status.c',
)
model_dep = declare_dependency(
  link_with: static_library('model', model_sources, dependencies: [base_dep, rig_dep, libm]),
  dependencies: [base_dep, rig_dep, libm],
)
