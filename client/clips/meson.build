clips_dep = declare_dependency(
  link_with: static_library(
    'clips',
    files(
      'body.c',
      'bvh.c',
      'bvh_hierarchy.c',
      'bvh_scanner.c',
      'clip.c',
      'clip_choice.c',
      'clip_file.c',
      'demo_motion.c',
      'demo_script.c',
      'performance.c',
      'reference_pose.c',
    ),
    dependencies: [base_dep, rig_dep, cglm, libm],
  ),
  dependencies: [base_dep, rig_dep, libm],
)
