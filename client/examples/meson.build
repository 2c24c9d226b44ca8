game_loop = executable('game_loop', 'game_loop.c', dependencies: [sdk_dep, libm])

duel = executable(
  'duel',
  files('fencing/attacker.c', 'fencing/connection.c', 'fencing/defender.c', 'duel.c'),
  dependencies: [sdk_dep, libm],
)
