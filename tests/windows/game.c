/* Plays a seeded game, and prints its events. Each frame waits for its answers, so the same game
 * prints the same wherever it runs. What befalls the connection goes to stderr.
 *
 *     game [address=LIST] [ca=FILE] [name=NAME] [token=TOKEN] [tls] [pause]
 *
 * With no address it runs in process. With `pause` it says so halfway, and waits for a line. */
#include <string.h>

#include "base/clock.h"
#include "tests/portable/transcript.h"
#include "tests/windows/fighter.h"
#include "tests/windows/own_threads.h"
#include "tests/windows/require.h"

enum {
    FIGHTERS = 24, /* enough for a tick to be written in several pieces */
    FRAMES = 360,
    PATIENCE_SECONDS = 30,
};

#define FRAME_SECONDS (1.0 / 60)

typedef struct game {
    sp_client *client;
    fighter fighters[FIGHTERS];
    transcript said;
    int rates_owed;
    int foot_offsets;
    int open_hits;
    bool was_cut_off;
} game;

static const char *read_text(const char *path) {
    static char text[1 << 16];
    FILE *file = fopen(path, "rb");
    require(file && fread(text, 1, sizeof text - 1, file) > 0, "the CA's file cannot be read");
    fclose(file);
    return text;
}

/* What follows `key` in the argument that begins with it, or NULL. */
static const char *argument(char **arguments, const char *key) {
    for (; *arguments; arguments++) {
        if (strncmp(*arguments, key, strlen(key)) == 0) {
            return *arguments + strlen(key);
        }
    }
    return NULL;
}

static sp_options options_of(char **arguments) {
    sp_options options = SP_DEFAULT(sp_options);
    const char *ca = argument(arguments, "ca=");
    options.ca_pem = ca ? read_text(ca) : NULL;
    options.address = argument(arguments, "address=");
    options.server_name = argument(arguments, "name=");
    options.token = argument(arguments, "token=");
    options.flags = options.address ? 0 : SP_CONNECT_IN_PROCESS;
    options.flags |= argument(arguments, "tls") ? SP_CONNECT_TLS : 0;
    return options;
}

static void take(game *self, const sp_event *event) {
    switch (event->kind) {
    case SP_EVENT_REFUSAL:
    case SP_EVENT_DISCONNECTED:
        require(false, event->problem.message);
        return;
    case SP_EVENT_CUT_OFF:
        fprintf(stderr, "cut off: %s\n", event->problem.message);
        self->was_cut_off = true;
        return;
    case SP_EVENT_RECONNECTED:
        fprintf(stderr, "reconnected\n");
        return;
    default:
        break;
    }
    self->rates_owed -= event->kind == SP_EVENT_PLAY_RATE;
    self->foot_offsets += event->kind == SP_EVENT_FOOT_OFFSET;
    if (event->kind == SP_EVENT_HIT_WINDOW) {
        self->open_hits += event->hit_window.open ? 1 : -1;
    }
    spi_sink printer = transcript_sink(&self->said);
    printer.take(printer.user, event);
}

static sp_state state_of(const game *self) {
    sp_state state = SP_DEFAULT(sp_state);
    require(sp_get_state(self->client, &state) == SP_OK, sp_last_error(self->client));
    return state;
}

static bool is_waiting(const game *self) {
    sp_state state = state_of(self);
    return self->rates_owed > 0 || state.ticks_in_flight > 0 ||
           state.connection == SP_CONNECTION_CONNECTING;
}

static void end_frame(game *self) {
    require(sp_flush(self->client) == SP_OK, sp_last_error(self->client));
    double deadline = spi_clock_seconds() + PATIENCE_SECONDS;
    do {
        require(spi_clock_seconds() < deadline, "a frame was never answered");
        yield_thread();
        for (sp_event event; sp_poll(self->client, &event, 1, sizeof event);) {
            take(self, &event);
        }
    } while (is_waiting(self));
}

static void open_fighters(game *self, const spi_profile *profile, const sp_profile *spec) {
    require(sp_define_profile(self->client, spec) == SP_OK, sp_last_error(self->client));
    for (uint32_t i = 0; i < FIGHTERS; i++) {
        /* Ids that a 32-bit long would lose. */
        self->fighters[i] = (fighter){self->client, profile, (uint64_t)i << 32, {i}};
        fighter_open(&self->fighters[i]);
    }
    end_frame(self);
    require(!self->was_cut_off, "no server took the world");
}

static void play(game *self, int from, int to) {
    for (int frame = from; frame < to; frame++) {
        for (size_t i = 0; i < FIGHTERS; i++) {
            fighter_play(&self->fighters[i], frame * FRAME_SECONDS, FRAME_SECONDS);
        }
        self->rates_owed += FIGHTERS;
        end_frame(self);
    }
}

static void close_fighters(game *self) {
    for (size_t i = 0; i < FIGHTERS; i++) {
        require(sp_close(self->client, self->fighters[i].character) == SP_OK,
                sp_last_error(self->client));
    }
    end_frame(self);
    require(self->said.hits && self->said.planted, "the game showed no hit or no planted foot");
    require(self->open_hits == 0, "a hit was left open");
    require(self->rates_owed == 0, "a play rate was answered twice");
    require(self->foot_offsets == 2 * FIGHTERS * FRAMES, "a pose was lost, or analyzed twice");
}

int main(int argc, char **argv) {
    (void)argc;
    sp_profile spec = {sizeof spec, SP_PROFILE_PLANT_FEET, "humanoid", .skeleton = body_bones,
                       .skeleton_count = BODY_BONES};
    spi_profile *profile = NULL;
    spi_error error;
    require(spi_profile_create(&spec, NULL, &profile, &error) == SP_OK, error.message);

    static char output[1 << 16];
    setvbuf(stdout, output, _IOFBF, sizeof output);
    int threads = count_threads();
    sp_options options = options_of(argv + 1);
    static game self;
    self.client = sp_connect(&options);
    require(self.client, "there is no memory for a client");

    open_fighters(&self, profile, &spec);
    play(&self, 0, FRAMES / 2);
    if (argument(argv + 1, "pause")) {
        fprintf(stderr, "paused\n");
        fflush(stderr);
        require(getchar() != EOF, "the line never came");
    }
    play(&self, FRAMES / 2, FRAMES);
    close_fighters(&self);
    require(threads > 0 && count_threads() <= threads, "a thread was started");

    sp_disconnect(self.client);
    spi_profile_release(profile);
    return 0;
}
