subdir('fbx')
subdir('gltf')

clips_dep = declare_dependency(
  link_with: static_library(
    'clips',
    files(
      'bvh.c',
      'bvh_scanner.c',
      'clip_choice.c',
      'clip_file.c',
      'clip_names.c',
      'demo_motion.c',
      'exact_poses.c',
      'key_rate.c',
      'reference_pose.c',
      'scene_bones.c',
      'scene_boxes.c',
      'scene_clips.c',
      'scene_names.c',
    ),
    fbx_sources,
    gltf_sources,
    dependencies: [motion_dep, cglm, jansson, fbx_dependencies, gltf_dependencies],
  ),
  dependencies: [motion_dep, reading_dep],
)
