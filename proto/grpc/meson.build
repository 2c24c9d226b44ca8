grpc_sources = files('address.c', 'framing.c', 'http2_memory.c', 'status.c', 'timeout.c')

grpc_dep = declare_dependency(
  link_with: static_library('grpc', grpc_sources, dependencies: [base_dep, nghttp2]),
  dependencies: [base_dep, nghttp2],
)
