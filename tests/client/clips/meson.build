subdir('fbx')

suites += {
  'clips': {
    'sources': files(
      'bvh_test.c',
      'clip_file_test.c',
      'clip_names_test.c',
      'demo_motion_test.c',
      'gltf_test.c',
      'key_rate_test.c',
      'performance_test.c',
      'scene_bones_test.c',
      'scene_clips_test.c',
    ),
    'dependencies': [clips_dep, openssl],
  },
}
