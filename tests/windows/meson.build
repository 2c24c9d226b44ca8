# The programs of ./dev windows test. Those that print what the SDK says are built for Linux too,
# so that the two can be compared.

body = files('../portable/body.c', '../support/random.c')
game = static_library(
  'game',
  body + files('../portable/transcript.c', 'fighter.c', 'game.c', system / 'own_threads.c'),
  dependencies: core_dep,
)

executable('game', link_whole: game, dependencies: [sdk_dep, core_dep])

if is_variable('libsixphase_calibrate')
  executable(
    'calibrate',
    body + files('calibrate.c'),
    link_with: libsixphase_calibrate,
    dependencies: [calibration_public_dep, core_dep],
  )
endif

if on_windows
  executable('game_static', link_whole: game, dependencies: [sdk_static_dep, core_dep])
  executable('load_addon', 'load_addon.c', include_directories: root)
  executable('look_up', 'look_up.c', dependencies: channel_dep)
  executable('trust', 'trust.c', include_directories: root, dependencies: cc.find_library('crypt32'))
endif
