cli_sources += files('gait.c', 'legs.c', 'rate_comparison.c', 'report.c', 'best_loop.c')
