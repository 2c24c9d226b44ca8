subdir('sixphase/v1')

sdk_public = include_directories('include')
sdk_needs = [base_dep, model_dep, channel_dep, cc.find_library('protobuf-nanopb')]

sdk_static = static_library(
  'sdk',
  files(
    'boundaries.c',
    'client.c',
    'cycles.c',
    'decode.c',
    'decode_fields.c',
    'decode_profile.c',
    'encode.c',
    'encode_fields.c',
    'encode_profile.c',
    'events.c',
    'outbox.c',
    'plain_commands.c',
    'plain_events.c',
    'poses.c',
    'profiles.c',
    'rates.c',
    'rebuild.c',
    'recovery.c',
    'roster.c',
    'route.c',
    'sessions.c',
    'sized.c',
    'state.c',
    'stream.c',
    'tally.c',
    'tidings.c',
    'timeline.c',
  ),
  nanopb_sources,
  nanopb_headers,
  include_directories: [sdk_public, include_directories('.', is_system: true)],
  implicit_include_directories: false,
  dependencies: sdk_needs,
)

# Debian's nanopb is a static library whose symbols are visible, hence the list of exports.
libsixphase = shared_library(
  'sixphase',
  link_whole: sdk_static,
  dependencies: sdk_needs,
  link_args: '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map',
  link_depends: 'exports.map',
  version: meson.project_version(),
)

# What a game uses.
sdk_dep = declare_dependency(link_with: libsixphase, include_directories: sdk_public)

# What our tools and tests use: the same code, and client/sdk/hooks.h.
sdk_internal_dep = declare_dependency(
  link_with: sdk_static,
  include_directories: sdk_public,
  dependencies: sdk_needs,
)
