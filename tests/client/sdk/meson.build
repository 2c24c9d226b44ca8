# A header, so that the example is built before the test that runs it.
game_loop_path = custom_target(
  output: 'game_loop_path.h',
  command: ['echo', '#define TEST_GAME_LOOP "@0@"'.format(game_loop.full_path())],
  capture: true,
  depends: game_loop,
)

# The SDK's own generated code, with which its hand-written paths are compared.
nanopb_messages_dep = declare_dependency(
  sources: nanopb_headers,
  include_directories: include_directories('../../../client/sdk', is_system: true),
)

suites += {
  'sdk': {
    'sources': files(
      'attempts_test.c',
      'cycles_test.c',
      'decode_test.c',
      'disconnect_test.c',
      'encode_test.c',
      'example_test.c',
      'feet_test.c',
      'forecasts_test.c',
      'game.c',
      'load_test.c',
      'memory_test.c',
      'motion_test.c',
      'pinned_test.c',
      'plain_commands_test.c',
      'plain_events_test.c',
      'poses_test.c',
      'reconnect_test.c',
      'refusals_test.c',
      'sized_test.c',
      'ticks_test.c',
      'walker.c',
    ) + [game_loop_path],
    'dependencies': [sdk_internal_dep, messages_dep, nanopb_messages_dep],
  },
}

sdk_header = files('../../../client/sdk/include/sixphase.h')
test(
  'sdk-header-is-c++',
  find_program('c++'),
  args: ['-xc++', '-std=c++11', '-fsyntax-only', '-Wall', '-Wextra', '-Wpedantic', '-Werror', sdk_header],
)
test('sdk-exports', find_program('exports.sh'), args: [sdk_header, libsixphase])
