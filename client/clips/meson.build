subdir('fbx')
subdir('gltf')

clips_dep = declare_dependency(
  link_with: static_library(
    'clips',
    files(
      'body.c',
      'bvh.c',
      'bvh_scanner.c',
      'clip.c',
      'clip_choice.c',
      'clip_file.c',
      'clip_names.c',
      'demo_motion.c',
      'exact_poses.c',
      'key_rate.c',
      'performance.c',
      'reference_pose.c',
      'root_motion.c',
      'scene_bones.c',
      'scene_boxes.c',
      'scene_clips.c',
      'scene_names.c',
    ),
    fbx_sources,
    gltf_sources,
    dependencies: [base_dep, rig_dep, cglm, jansson, libm, fbx_dependencies, gltf_dependencies],
  ),
  dependencies: [base_dep, reading_dep, rig_dep, libm],
)
