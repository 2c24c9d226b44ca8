channel_sources = files(
  'call.c',
  'channel.c',
  'dialer.c',
  'http2.c',
  'resolve.c',
  'response.c',
  'secure.c',
  'socket.c',
  system / 'system.c',
  system / 'socket_set.c',
)

cares = dependency('libcares', include_type: 'system')
channel_needs = [grpc_dep, tls_dep, nghttp2, cares]
if on_windows
  channel_needs += [cc.find_library('bcrypt'), cc.find_library('iphlpapi'), cc.find_library('ws2_32')]
endif

channel_library = static_library('channel', channel_sources, dependencies: channel_needs, pic: true)
channel_dep = declare_dependency(link_with: channel_library, dependencies: channel_needs)
