cli_sources += files('footprints.c', 'move.c', 'moves.c', 'steer.c', 'stick.c', 'take.c', 'walker.c')
