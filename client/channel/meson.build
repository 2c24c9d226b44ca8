channel_sources = files(
  'call.c',
  'channel.c',
  'http2.c',
  'resolve.c',
  'response.c',
  'socket.c',
)

channel_dep = declare_dependency(
  link_with: static_library('channel', channel_sources, dependencies: [grpc_dep, nghttp2], pic: true),
  dependencies: [grpc_dep, nghttp2],
)
