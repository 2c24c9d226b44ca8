check = dependency('check', include_type: 'system')

support_dep = declare_dependency(
  link_whole: static_library(
    'support',
    files('support/heap.c', 'support/main.c', 'support/random.c'),
    dependencies: [base_dep, check, libm],
  ),
  dependencies: [base_dep, check, libm],
)

# Each folder adds its test programs here: {name: {'sources': ..., 'dependencies': ...}}.
suites = {}

subdir('base')
subdir('proto')
subdir('core')
subdir('server/rpc')
subdir('server/services')
subdir('client/channel')
subdir('client/sdk')
subdir('client/clips')
subdir('client/cli')

programs = []
environment = {}
if is_variable('sixphased')
  programs += sixphased
  environment += {'TEST_SIXPHASED': sixphased.full_path()}
endif
if is_variable('sixphase')
  programs += sixphase
  environment += {'TEST_SIXPHASE': sixphase.full_path()}
endif

foreach name, suite : suites
  test(
    name,
    executable('test-' + name, suite['sources'], dependencies: [support_dep, suite['dependencies']]),
    depends: programs,
    env: environment,
    workdir: meson.project_source_root(),
    timeout: 600,
  )
endforeach
