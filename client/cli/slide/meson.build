cli_sources += files('gait.c', 'race.c', 'report.c', 'seam.c')
