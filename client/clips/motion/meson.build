motion_library = static_library(
  'motion',
  files('body.c', 'clip.c', 'performance.c', 'root_motion.c'),
  dependencies: [base_dep, rig_dep, cglm, libm],
  pic: true,
)
motion_dep = declare_dependency(link_with: motion_library, dependencies: [base_dep, rig_dep, libm])
