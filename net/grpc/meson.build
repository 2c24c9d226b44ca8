grpc_sources = files('address.c', 'framing.c', 'http2_memory.c', 'output.c', 'status.c', 'timeout.c')

grpc_library = static_library('grpc', grpc_sources, dependencies: [base_dep, nghttp2], pic: true)
grpc_dep = declare_dependency(link_with: grpc_library, dependencies: [base_dep, nghttp2])
