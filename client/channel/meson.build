channel_sources = files(
  'call.c',
  'channel.c',
  'dialer.c',
  'http2.c',
  'resolve.c',
  'response.c',
  'secure.c',
  'socket.c',
)

cares = dependency('libcares', include_type: 'system')
channel_needs = [grpc_dep, tls_dep, nghttp2, cares]

channel_library = static_library('channel', channel_sources, dependencies: channel_needs, pic: true)
channel_dep = declare_dependency(link_with: channel_library, dependencies: channel_needs)
