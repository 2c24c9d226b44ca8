/* usage: host ADDRESS
 * An engine that links the SDK. It plays once, and again as it exits, as a destructor might. */
#include <stdlib.h>

#include "tests/client/linking/game.h"
#include "tests/client/linking/own_libraries.h"

static const char *address;

static void play(void) {
    own_libraries_use();
    game_play(address);
    own_libraries_use();
}

int main(int count, char **arguments) {
    /* This handler runs after any that the SDK goes on to register. */
    if (count != 2 || atexit(play) != 0) {
        return EXIT_FAILURE;
    }
    address = arguments[1];
    play();
}
