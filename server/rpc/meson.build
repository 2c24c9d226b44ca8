rpc_sources = files(
  # The protocol: bytes in, bytes out.
  'call.c',
  'connection.c',
  'headers.c',
  'http2.c',
  'memory_pool.c',
  'options.c',
  'replies.c',
  'report.c',
  'request.c',
  'response.c',
  'timeouts.c',
  'tls_layer.c',
  # The sockets.
  'bind.c',
  'guests.c',
  'rpc.c',
  'socket.c',
  'socket_handle.c',
  'sockets.c',
)

rpc_dependencies = [base_dep, grpc_dep, tls_dep, libuv, nghttp2]
rpc_dep = declare_dependency(
  link_with: static_library('rpc', rpc_sources, dependencies: rpc_dependencies),
  dependencies: rpc_dependencies,
)
