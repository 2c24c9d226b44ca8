cli_sources += files('difference.c', 'replay.c', 'report.c')
cli_uses += [channel_dep, recording_dep]
