check = dependency('check', include_type: 'system')

event_log_dep = declare_dependency(
  link_with: static_library('event_log', 'support/event_log.c', dependencies: model_dep),
  dependencies: model_dep,
)
support_dep = declare_dependency(
  link_whole: static_library(
    'support',
    files(
      'support/certificates.c',
      'support/heap.c',
      'support/main.c',
      'support/random.c',
      'support/server.c',
    ),
    dependencies: [base_dep, check, libm, openssl],
  ),
  dependencies: [base_dep, check, event_log_dep, libm, openssl],
)

# Each folder adds its test programs here: {name: {'sources': ..., 'dependencies': ...}}.
suites = {}

subdir('base')
subdir('net')
subdir('proto')
subdir('core')
subdir('server/ops')
subdir('server/rpc')
subdir('server/services')
subdir('client/channel')
subdir('client/sdk')
subdir('client/linking')
subdir('client/clips')
subdir('client/calibration')
subdir('client/cli')
subdir('client/examples')
subdir('layers')
subdir('man')
subdir('fuzz')
subdir('portable')
subdir('simulation')
subdir('soak')
subdir('windows')
subdir('deploy')
subdir('dev')

foreach name, suite : suites
  test(
    name,
    executable('test-' + name, suite['sources'], dependencies: [support_dep, suite['dependencies']]),
    depends: [sixphase, sixphased],
    env: {'TEST_SIXPHASE': sixphase.full_path(), 'TEST_SIXPHASED': sixphased.full_path()},
    workdir: meson.project_source_root(),
    timeout: 600,
  )
endforeach
