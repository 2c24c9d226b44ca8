cli_sources += files('gait.c', 'rate_comparison.c', 'report.c', 'best_loop.c')
