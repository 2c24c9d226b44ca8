decoding_sources = files('arena.c', 'decode.c', 'unpack.c')
decoding_uses = [base_dep, grpc_dep, messages_dep, wire_dep]

decoding_dep = declare_dependency(
  link_with: static_library('decoding', decoding_sources, dependencies: decoding_uses),
  dependencies: decoding_uses,
)
