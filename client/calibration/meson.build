calibration_public_dep = declare_dependency(include_directories: 'include', dependencies: public_dep)
calibration_needs = [calibration_public_dep, motion_dep, core_dep]

calibration_library = static_library(
  'calibration',
  files(
    'bone_stats.c',
    'calibration.c',
    'clip_input.c',
    'clip_rig.c',
    'facing.c',
    'footfalls.c',
    'gait_blend.c',
    'gaits.c',
    'hits.c',
    'legs.c',
    'library.c',
    'limbs.c',
    'local_play.c',
    'pace.c',
    'required_bones.c',
    'stiff_limbs.c',
    'strikes.c',
    'weapons.c',
  ),
  dependencies: [calibration_needs, cglm],
  pic: true,
)

# What our tools, the addon and the tests use.
calibration_dep = declare_dependency(
  link_with: calibration_library,
  dependencies: [calibration_needs, sdk_internal_dep],
)

if 'calibrate' not in parts
  subdir_done()
endif

# It plays clips through the game's own libsixphase, and copies only what that keeps to itself.
calibration_archives = [
  static_library('sdk_input', objects: sdk_library.extract_objects('profile_input.c', 'sized.c'), pic: true),
  motion_library,
  wire_library,
  core_library,
  model_library,
  rig_library,
  base_library,
]

libsixphase_calibrate = shared_library(
  'sixphase-calibrate',
  link_whole: calibration_library,
  link_with: [libsixphase, calibration_archives],
  dependencies: libm,
  link_args: sdk_exports_flag,
  link_depends: sdk_exports,
  kwargs: shared_naming,
  build_by_default: sdk_kind != 'static',
  install: sdk_kind != 'static',
)

libsixphase_calibrate_static = static_library(
  'sixphase-calibrate',
  custom_target(input: [calibration_library] + calibration_archives, output: 'calibrate.o', command: prelink),
  pic: true,
  build_by_default: sdk_kind != 'shared',
  install: sdk_kind != 'shared',
)

install_headers('include/sixphase_calibrate.h')
import('pkgconfig').generate(
  name: 'sixphase-calibrate',
  description: 'Finds a Sixphase profile, with its hits and footfalls, in sampled poses',
  libraries: ['-L${libdir}', '-lsixphase-calibrate'],
  requires: 'sixphase',
)

foreach static : sdk_kind == 'static' ? [true, false] : [false, true]
  meson.override_dependency(
    'sixphase-calibrate',
    declare_dependency(
      link_with: static ? libsixphase_calibrate_static : libsixphase_calibrate,
      dependencies: [calibration_public_dep, static ? sdk_static_dep : sdk_dep],
    ),
    static: static,
  )
endforeach
