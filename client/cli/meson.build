cli_sources = files(
  'commands/actions.c',
  'commands/load.c',
  'commands/play.c',
  'commands/calibrate.c',
  'commands/poses.c',
  'commands/profile_check.c',
  'commands/profile_compile.c',
  'commands/curve.c',
  'commands/rate.c',
  'commands/replay.c',
  'commands/sessions.c',
  'commands/show.c',
  'commands/watch.c',
  'play/character.c',
  'play/link.c',
  'play/local_reply.c',
  'play/playback.c',
  'play/clip_setup.c',
  'play/result.c',
  'play/schedule.c',
  'run/timeline_cell.c',
  'run/forecast_score.c',
  'run/hits.c',
  'run/run.c',
  'run/summary.c',
  'run/timeline.c',
  'run/timeline_block.c',
  'run/timeline_contacts.c',
  'shell/grid.c',
  'shell/shell.c',
  'shell/terminal.c',
  system / 'load.c',
  system / 'private_server.c',
)
cli_uses = [clips_dep, json_dep, messages_dep, model_dep, options_dep, sdk_internal_dep, system_dep]

# Each adds to cli_sources and cli_uses.
subdir('tools')
subdir('plot')
subdir('replay')
subdir('load')
subdir('slide')
subdir('steer')
subdir('curve')
subdir('profile')
subdir('calibrate')
subdir('review')

# What only the program itself is made with.
cli_main = files('main.c')
cli_main_args = []
subdir(on_windows ? 'windows' : 'page')

cli_dep = declare_dependency(
  link_with: static_library('cli', cli_sources, dependencies: cli_uses),
  dependencies: cli_uses,
)
