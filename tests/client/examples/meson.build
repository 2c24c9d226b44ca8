# A header, so that the example is built before the test that runs it.
duel_path = custom_target(
  output: 'duel_path.h',
  command: ['echo', '#define TEST_DUEL "@0@"'.format(duel.full_path())],
  capture: true,
  depends: duel,
)

suites += {'examples': {'sources': files('duel_test.c') + [duel_path], 'dependencies': []}}
