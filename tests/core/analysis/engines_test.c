/* What game engines really send. */
#include "tests/core/game.h"
