decoding_sources = files('arena.c', 'decode.c')
decoding_uses = [base_dep, grpc_dep, messages_dep]

decoding_dep = declare_dependency(
  link_with: static_library('decoding', decoding_sources, dependencies: decoding_uses),
  dependencies: decoding_uses,
)
