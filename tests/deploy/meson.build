# For the compiler's warnings and the linters. scripts/deploy builds its own, on the optimized SDK.
executable('game', 'idle_worlds.c', dependencies: sdk_dep)
