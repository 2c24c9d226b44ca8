cli_sources += files('difference.c', 'replay.c')
cli_uses += [channel_dep, recording_dep]
