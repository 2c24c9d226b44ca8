suites += {'ops': {'sources': files('recorder_test.c'), 'dependencies': ops_dep}}
