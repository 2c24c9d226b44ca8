sdk_sources = files(
  'bend_leg.c',
  'boundaries.c',
  'client.c',
  'event_queue.c',
  'local/local.c',
  'hits_at.c',
  'lessons.c',
  'poll.c',
  'poses.c',
  'profile_input.c',
  'profiles.c',
  'session_totals.c',
  'sessions.c',
  'sized.c',
  'standing_forecasts.c',
  'timeline.c',
)
sdk_needs = [core_dep, wire_dep]
sdk_archives = [wire_library, core_library, model_library, rig_library, base_library]
sdk_libraries = [] # of the system, which a static link needs besides
sdk_requires = []

if with_remote
  sdk_sources += files(
    'handover/failover.c',
  'handover/handover.c',
  'handover/journal.c',
  'handover/mirror.c',
  'handover/overflow.c',
  'handover/replay.c',
    'rebuild.c',
    'remote/acked_sessions.c',
    'remote/fast_commands.c',
    'remote/hooks.c',
    'remote/outbox.c',
    'remote/pending_rates.c',
    'remote/recovery.c',
    'remote/remote.c',
    'remote/replies.c',
    'remote/route.c',
    'remote/stream.c',
  )
  sdk_needs += channel_dep
  sdk_archives = [channel_library, tls_library, grpc_library] + sdk_archives
  sdk_libraries = bundled ? bundle_needs : [nghttp2, cares, openssl]
  sdk_requires = bundled ? [] : ['libnghttp2', 'libcares', 'libssl', 'libcrypto']
else
  sdk_sources += files('no_server.c')
endif

sdk_library = static_library('sdk', sdk_sources, dependencies: sdk_needs, pic: true)

# What our tools and tests use: the same code as a game, and client/sdk/hooks.h.
sdk_internal_dep = declare_dependency(link_with: sdk_library, dependencies: sdk_needs)

if not with_sdk
  subdir_done()
endif

# On its own the project installs both libraries. A parent project gets the kind that it asks for.
sdk_kind = meson.is_subproject() ? get_option('default_library') : 'both'

# GCC exports what picks among a function's copies for each processor, hence the list.
sdk_exports = files('exports.map')
sdk_exports_flag = '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map'
libsixphase = shared_library(
  'sixphase',
  link_whole: sdk_library,
  dependencies: [bundle_dep, sdk_needs],
  link_args: sdk_exports_flag,
  link_depends: [sdk_exports, bundle_archives],
  kwargs: shared_naming,
  build_by_default: sdk_kind != 'static',
  install: sdk_kind != 'static',
)

# The prelink does any link-time optimization itself, so that machine code is what comes out.
# GCC 12 crashes if it partitions functions that have such copies.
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

# It takes all of its first input, and of the others what that needs.
prelink = [
  find_program('prelink.sh'),
  '@OUTPUT@',
  find_program('objcopy'),
  cc.cmd_array(),
  prelink_flags,
  '-Wl,--whole-archive',
  '@INPUT0@',
  '-Wl,--no-whole-archive',
  '-Wl,--start-group',
  '@INPUT@',
  '-Wl,--end-group',
]

libsixphase_static = static_library(
  'sixphase',
  custom_target(
    input: [sdk_library, bundle_objects, sdk_archives, bundle_archives],
    output: 'sixphase.o',
    command: prelink,
  ),
  pic: true,
  build_by_default: sdk_kind != 'shared',
  install: sdk_kind != 'shared',
)

install_headers('include/sixphase.h')
import('pkgconfig').generate(
  name: 'sixphase',
  description: 'Motion phases and play rates for games',
  libraries: ['-L${libdir}', '-lsixphase'],
  libraries_private: [libm, bundled ? bundle_needs : []],
  requires_private: sdk_requires,
)

# What a game uses.
sdk_dep = declare_dependency(link_with: libsixphase, dependencies: public_dep)
sdk_static_dep = declare_dependency(
  link_with: libsixphase_static,
  dependencies: [public_dep, sdk_libraries, libm],
)

# The first of these is also what a parent gets when its dependency() has no `static`.
foreach static : sdk_kind == 'static' ? [true, false] : [false, true]
  meson.override_dependency('sixphase', static ? sdk_static_dep : sdk_dep, static: static)
endforeach
