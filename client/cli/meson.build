cli_sources = files(
  'commands/play.c',
  'commands/rate.c',
  'play/actor.c',
  'play/playback.c',
  'play/private_server.c',
  'run/cell.c',
  'run/run.c',
  'run/summary.c',
  'run/timeline.c',
  'shell/arguments.c',
  'shell/help.c',
  'shell/interrupt.c',
  'shell/nearest.c',
  'shell/shell.c',
  'shell/terminal.c',
)
cli_uses = [clips_dep, json_dep, messages_dep, model_dep, sdk_internal_dep]

cli_dep = declare_dependency(
  link_with: static_library('cli', cli_sources, dependencies: cli_uses),
  dependencies: cli_uses,
)
