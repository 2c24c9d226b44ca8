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
  'extension/classes.c',
  'extension/engine.c',
  'extension/entry.c',
  'extension/transform.c',
  'extension/variant.c',
)

subdir('linking')

shared_library(
  'sixphase_godot',
  godot_sources,
  godot_header,
  c_args: '-isystem' + meson.current_build_dir(),
  implicit_include_directories: false,
  link_depends: standalone_inputs,
  dependencies: [standalone_dep, sdk_internal_dep],
)
