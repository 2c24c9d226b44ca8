cli_sources += files(
  'fit.c',
  'presets.c',
  'profile_file.c',
  'profile_json.c',
  'report.c',
  'report_json.c',
  'strike_grid.c',
)

foreach name : ['als', 'gltf', 'godot', 'unity', 'unreal']
  cli_sources += custom_target(
    input: meson.project_source_root() / 'presets' / name + '.json',
    output: 'preset_' + name + '.c',
    command: [find_program('../../../scripts/embed.sh'), 'spi_preset_' + name, '@INPUT@'],
    capture: true,
  )
endforeach
