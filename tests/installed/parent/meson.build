# A game that takes the SDK as a subproject, once in each kind.
project('game', 'c', default_options: ['werror=true', 'b_staticpic=false'])

libm = meson.get_compiler('c').find_library('m')

executable('shared', 'game_loop.c', dependencies: [dependency('sixphase'), libm])
executable('static', 'game_loop.c', 'own_names.c', dependencies: [dependency('sixphase', static: true), libm])
