game_loop = executable('game_loop', 'game_loop.c', dependencies: [sdk_dep, libm])
