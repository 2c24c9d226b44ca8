fbx_writer_dep = declare_dependency(
  link_with: static_library('fbx_writer', 'writer.c', dependencies: [clips_dep, fbx_dependencies]),
  dependencies: [clips_dep, fbx_dependencies],
)

suites += {
  'fbx': {
    'sources': files('animation_test.c', 'nodes_test.c', 'refusal_test.c', 'scenes.c'),
    'dependencies': fbx_writer_dep,
  },
}
