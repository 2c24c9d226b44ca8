/* usage: plugin_host PLUGIN ADDRESS
 * An engine that loads the game, plays and unloads it, on a thread that then ends; twice. */
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/client/linking/own_libraries.h"

static void *play(void *user) {
    char **arguments = user;
    void *plugin = dlopen(arguments[1], RTLD_NOW | RTLD_GLOBAL);
    if (!plugin) {
        puts(dlerror());
        return NULL;
    }
    union {
        void *address;
        void (*function)(const char *);
    } game_play = {dlsym(plugin, "game_play")};
    game_play.function(arguments[2]);
    own_libraries_use();
    dlclose(plugin);
    return NULL;
}

int main(int count, char **arguments) {
    for (int i = 0; i < 2; i++) {
        pthread_t thread = 0;
        if (count != 3 || pthread_create(&thread, NULL, play, arguments) != 0 ||
            pthread_join(thread, NULL) != 0) {
            return EXIT_FAILURE;
        }
    }
}
