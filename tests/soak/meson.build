churn_dep = declare_dependency(
  link_with: static_library(
    'churn',
    files(
      '../core/walker.c',
      '../core/world_driver.c',
      '../server/ops/operator.c',
      '../simulation/strider.c',
      'churn.c',
      'match.c',
      'recordings.c',
      'site.c',
    ),
    dependencies: [samples_dep, sdk_internal_dep, check],
  ),
  dependencies: [samples_dep, sdk_internal_dep, recording_dep],
)

suites += {'churn': {'sources': files('churn_test.c'), 'dependencies': churn_dep}}

# It takes its time, so only ./dev soak runs it.
executable('soak', 'soak.c', dependencies: [support_dep, churn_dep])
