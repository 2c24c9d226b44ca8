# Between messages and the core, with no network: for tests, fuzzers and benchmarks too.
ticker_sources = files(
  'fast_tick.c',
  'read_command.c',
  'reply.c',
  'tick_field.c',
  'ticker.c',
)
ticker_needs = [core_dep, decoding_dep, wire_dep]
ticker_dep = declare_dependency(
  link_with: static_library('ticker', ticker_sources, dependencies: ticker_needs),
  dependencies: ticker_needs,
)

# gRPC's standard services, as far as we serve them.
standard_root = meson.current_source_dir() / 'standard'
health_proto = 'grpc/health/v1/health.proto'
reflection_proto = 'grpc/reflection/v1/reflection.proto'

# The older reflection differs only in its package's name.
subdir('standard/grpc/reflection/v1alpha')

service_message_sources = []
service_message_headers = []
foreach name, folder : {
  'health': standard_root / 'grpc/health/v1',
  'reflection': standard_root / 'grpc/reflection/v1',
  'descriptor_names': meson.current_source_dir(),
}
  pair = custom_target(
    input: folder / name + '.proto',
    output: [name + '.pb-c.c', name + '.pb-c.h'],
    command: [protoc, '--proto_path=' + folder, '--c_out=@OUTDIR@', name + '.proto'],
  )
  service_message_sources += pair[0]
  service_message_headers += pair[1]
endforeach

# Reflection lists every service in these files.
descriptor_set = custom_target(
  output: 'descriptor_set.bin',
  input: older_reflection,
  depend_files: [proto_files, standard_root / health_proto, standard_root / reflection_proto],
  command: [
    protoc,
    '--proto_path=' + proto_root,
    '--proto_path=' + standard_root,
    '--proto_path=' + meson.current_build_dir() / 'standard',
    '--include_imports',
    '--include_source_info',
    '--descriptor_set_out=@OUTPUT@',
    'sixphase/v1/analyzer.proto',
    'sixphase/v1/inspector.proto',
    health_proto,
    reflection_proto,
    'grpc/reflection/v1alpha/reflection.proto',
  ],
)
descriptor_set_source = custom_target(
  input: descriptor_set,
  output: 'descriptor_set.c',
  command: [find_program('../../scripts/embed.sh'), 'spi_descriptor_set', '@INPUT@'],
  capture: true,
)

service_messages_dep = declare_dependency(
  link_with: static_library(
    'service_messages',
    service_message_sources,
    service_message_headers,
    descriptor_set_source,
    dependencies: protobuf_c,
    c_args: '-w',
  ),
  sources: service_message_headers,
)

services_sources = files(
  'analyzer.c',
  'auth.c',
  'claim.c',
  'describe.c',
  'health.c',
  'inspector.c',
  'listing.c',
  'pacer.c',
  'protobuf_call.c',
  'reflection.c',
  'registry.c',
  'rota.c',
  'schema.c',
  'services.c',
  'shares.c',
  'tokens.c',
  'watchers.c',
)
services_needs = [ticker_dep, rpc_dep, service_messages_dep, openssl]
services_dep = declare_dependency(
  link_with: static_library('services', services_sources, dependencies: services_needs),
  dependencies: services_needs,
)
