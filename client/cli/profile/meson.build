cli_uses += wire_dep
cli_sources += files(
  'fit_to_clip.c',
  'misfit.c',
  'pinned_actions.c',
  'presets.c',
  'profile_file.c',
  'profile_json.c',
  'report.c',
  'strike_grid.c',
)

foreach name : ['als', 'gltf', 'godot', 'unity', 'unreal']
  preset = files('../../../presets' / name + '.json')
  install_data(preset, install_dir: data_folder / 'presets')
  cli_sources += custom_target(
    input: preset,
    output: 'preset_' + name + '.c',
    command: [find_program('../../../scripts/embed.sh'), 'spi_preset_' + name, '@INPUT@'],
    capture: true,
  )
endforeach
