gltf_sources = files(
  'accessors.c',
  'animations.c',
  'buffers.c',
  'curve.c',
  'document.c',
  'gltf.c',
  'nodes.c',
  'transform.c',
  'tree.c',
)
gltf_dependencies = [jansson, openssl]
