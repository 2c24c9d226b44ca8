subdir('sixphase/v1')
subdir('profile')

sdk_public = include_directories('include')
sdk_needs = [base_dep, core_dep, wire_dep, channel_dep, cc.find_library('protobuf-nanopb', static: true)]
subdir('remote')
sdk_library = static_library(
  'sdk',
  files('boundaries.c', 'client.c', 'decode_fields.c', 'encode_fields.c', 'event_queue.c', 'handover.c', 'local/local.c', 'poll.c', 'poses.c', 'profiles.c', 'rebuild.c', 'session_totals.c', 'sessions.c', 'sized.c', 'timeline.c'),
  sdk_remote_sources,
  sdk_profile_sources,
  nanopb_sources,
  nanopb_headers,
  include_directories: [sdk_public, include_directories('.', is_system: true)],
  implicit_include_directories: false,
  dependencies: sdk_needs,
  pic: true,
)

# What our tools and tests use: the same code as a game, and client/sdk/hooks.h.
sdk_internal_dep = declare_dependency(
  link_with: sdk_library,
  include_directories: sdk_public,
  dependencies: sdk_needs,
)

if not with_sdk
  subdir_done()
endif

# On its own the project installs both libraries. A parent project gets the kind that it asks for.
sdk_kind = meson.is_subproject() ? get_option('default_library') : 'both'

# nanopb is a static library whose symbols are visible, hence the list of exports.
libsixphase = shared_library(
  'sixphase',
  link_whole: sdk_library,
  dependencies: sdk_needs,
  link_args: '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map',
  link_depends: 'exports.map',
  version: meson.project_version(),
  soversion: 0,
  build_by_default: sdk_kind != 'static',
  install: sdk_kind != 'static',
)

# The prelink does any link-time optimization itself, so that machine code is what comes out.
prelink_flags = get_option('c_args')
if cc.get_id() == 'gcc'
  prelink_flags += ['-flto', '-flto-partition=none', '-flinker-output=nolto-rel']
elif get_option('b_lto')
  prelink_flags += '-flto'
endif
foreach flag : get_option('c_link_args')
  if flag.startswith('-L') or flag.startswith('-fuse-ld=')
    prelink_flags += flag
  endif
endforeach

libsixphase_static = static_library(
  'sixphase',
  custom_target(
    input: [sdk_library, channel_library, tls_library, grpc_library, wire_library, core_library, model_library, rig_library, base_library],
    output: 'sixphase.o',
    command: [
      find_program('prelink.sh'),
      '@OUTPUT@',
      find_program('objcopy'),
      cc.cmd_array(),
      prelink_flags,
      '-Wl,--whole-archive',
      '@INPUT0@',
      '-Wl,--no-whole-archive',
      '@INPUT@',
      '-l:libprotobuf-nanopb.a',
    ],
  ),
  pic: true,
  build_by_default: sdk_kind != 'shared',
  install: sdk_kind != 'shared',
)

install_headers('include/sixphase.h')
import('pkgconfig').generate(
  name: 'sixphase',
  description: 'Motion phases and play rates for game servers',
  libraries: ['-L${libdir}', '-lsixphase'],
  libraries_private: libm,
  requires_private: ['libnghttp2', 'libcares', 'libssl', 'libcrypto'],
)

# What a game uses.
sdk_dep = declare_dependency(link_with: libsixphase, include_directories: sdk_public)
sdk_static_dep = declare_dependency(
  link_with: libsixphase_static,
  include_directories: sdk_public,
  dependencies: [nghttp2, cares, openssl, libm],
)

# The first of these is also what a parent gets when its dependency() has no `static`.
foreach static : sdk_kind == 'static' ? [true, false] : [false, true]
  meson.override_dependency('sixphase', static ? sdk_static_dep : sdk_dep, static: static)
endforeach
