decoding_sources = files('arena.c', 'decode.c', 'read_profile.c', 'write_profile.c')
decoding_uses = [base_dep, grpc_dep, model_dep, messages_dep]

decoding_dep = declare_dependency(
  link_with: static_library('decoding', decoding_sources, dependencies: decoding_uses),
  dependencies: decoding_uses,
)
