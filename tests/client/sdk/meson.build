add_languages('cpp', native: false)
game_loop_cpp = executable(
  'game_loop_cpp',
  import('fs').copyfile('../../../client/examples/game_loop.c', 'game_loop.cc'),
  dependencies: [sdk_dep, libm],
  override_options: ['cpp_std=c++20'],
)

# A header, so that the example is built, as C and as C++, before the test that runs it.
game_loop_path = custom_target(
  output: 'game_loop_path.h',
  command: [
    'echo',
    '#define TEST_GAME_LOOPS "@0@", "@1@"'.format(game_loop.full_path(), game_loop_cpp.full_path()),
  ],
  capture: true,
  depends: [game_loop, game_loop_cpp],
)

suites += {
  'sdk': {
    'sources': files(
      'attempts_test.c',
      'bend_leg_test.c',
      'disconnect_test.c',
      'encode_test.c',
      'example_test.c',
      'feet_test.c',
      'forecasts_test.c',
      'game.c',
      'hits_test.c',
      'in_process_test.c',
      'stand_in_test.c',
      'load_test.c',
      'memory_test.c',
      'motion_test.c',
      'pinned_test.c',
      'fast_commands_test.c',
      'poses_test.c',
      'reconnect_test.c',
      'refusals_test.c',
      'replies_test.c',
      'sized_test.c',
      'ticks_test.c',
      'walker.c',
    ) + [game_loop_path],
    'dependencies': [sdk_internal_dep, messages_dep],
  },
}

sdk_header = files('../../../client/sdk/include/sixphase.h')
test(
  'sdk-header-is-c++',
  find_program('c++'),
  args: ['-xc++', '-std=c++11', '-fsyntax-only', '-Wall', '-Wextra', '-Wpedantic', '-Werror', sdk_header],
)
test('sdk-exports', find_program('exports.sh'), args: [sdk_header, libsixphase, libsixphase_static])
