suites += {'rig': {'sources': files('rig_test.c'), 'dependencies': rig_dep}}
