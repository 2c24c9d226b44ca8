churn_dep = declare_dependency(
  link_with: static_library('churn', 'churn.c', dependencies: [samples_dep, channel_dep]),
  dependencies: [samples_dep, channel_dep],
)

suites += {'churn': {'sources': files('churn_test.c'), 'dependencies': churn_dep}}

# It takes its time, so only ./dev soak runs it.
executable('soak', 'soak.c', dependencies: [support_dep, churn_dep])
