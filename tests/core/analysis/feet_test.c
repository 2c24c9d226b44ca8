/* Footfalls and the measured rate, on made-up gaits. */
#include "tests/core/game.h"
