assimp = dependency('assimp', include_type: 'system')
subdir('fbx')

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
      'import/gltf.c',
      'import/gltf_buffers.c',
      'import/import.c',
      'import/isolate.c',
      'import/keys.c',
      'import/scene.c',
      'key_rate.c',
      'performance.c',
      'reference_pose.c',
      'root_motion.c',
    ),
    fbx_sources,
    dependencies: [base_dep, rig_dep, assimp, cglm, fbx_dependencies, jansson, libm],
  ),
  dependencies: [base_dep, reading_dep, rig_dep, libm],
)
