# The engine writes its header into the folder in which it runs.
godot_header = custom_target(
  output: 'gdextension_interface.h',
  command: [
    'sh',
    '-c',
    'cd "$2" && "$1" --headless --quiet --dump-gdextension-interface >/dev/null',
    'sh',
    find_program(get_option('godot')).full_path(),
    meson.current_build_dir(),
  ],
)

godot_sources = files(
  'extension/animation_player.c',
  'extension/animation_tree.c',
  'extension/blend_weights.c',
  'extension/calibrator.c',
  'extension/character.c',
  'extension/character_setup.c',
  'extension/classes.c',
  'extension/clips.c',
  'extension/engine.c',
  'extension/entry.c',
  'extension/findings.c',
  'extension/gait.c',
  'extension/leg.c',
  'extension/modifier.c',
  'extension/plays.c',
  'extension/pose.c',
  'extension/profile.c',
  'extension/rate.c',
  'extension/signals.c',
  'extension/steps.c',
  'extension/transform.c',
  'extension/travel.c',
  'extension/tree_graph.c',
  'extension/variant.c',
  'extension/world.c',
)

if with_remote and host_machine.system() == 'linux' and not bundled
  error('the addon must run on any machine, so it needs -Dbundle=enabled or -Dremote=false')
endif
godot_exports = meson.current_source_dir() / 'exports.map'

shared_library(
  'sixphase_godot',
  godot_sources,
  godot_header,
  c_args: '-isystem' + meson.current_build_dir(),
  implicit_include_directories: false,
  link_args: ['-Wl,--version-script=' + godot_exports, '-Wl,--gc-sections'],
  link_depends: [godot_exports, bundle_archives],
  dependencies: [bundle_dep, calibration_dep, sdk_internal_dep],
)
