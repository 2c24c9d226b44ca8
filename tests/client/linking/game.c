#include "tests/client/linking/game.h"

#include <sixphase.h>
#include <stdio.h>
#include <time.h>

void game_play(const char *address) {
    sp_client *client =
        sp_connect(SP_WITH(sp_options, .address = address, .flags = SP_CONNECT_TLS));
    sp_define_profile(client, SP_WITH(sp_profile, .name = "any"));
    sp_state state = {.size = sizeof state, .cause = ""};
    while (state.ticks_answered == 0 && !*state.cause) {
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
        sp_flush(client);
        sp_event event;
        sp_poll(client, &event, 1, sizeof event);
        sp_get_state(client, &state);
    }
    puts(*state.cause ? state.cause : "answered");
    sp_disconnect(client);
}
