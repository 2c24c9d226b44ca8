/* Whatever answers a client's commands: a world in this process (local/), a server (remote/), or
 * both together (handover/).
 *
 * What a back end is given has passed the model's checks. What only a world can refuse comes back
 * as an event. A call that fails changes nothing, and fills `error`. */
#ifndef SPI_SDK_BACKEND_H
#define SPI_SDK_BACKEND_H

#include "core/world/command.h"
#include "sixphase.h"

struct spi_character;
struct spi_client_hooks;

/* The first member of each kind. */
typedef struct spi_backend spi_backend;
struct spi_backend {
    sp_status (*define)(spi_backend *self, spi_profile *profile, spi_error *error);

    /* It is called before the client notes what the command does, so a character that is opened
     * again is still in the client's table. `character` is NULL only for a client's refusal or a
     * lesson. */
    sp_status (*run)(spi_backend *self, struct spi_character *character, const spi_command *command,
                     spi_error *error);

    sp_status (*flush)(spi_backend *self, spi_error *error);

    /* The start of a poll, from which on the strings of earlier events may go. */
    void (*listen)(spi_backend *self);

    /* Called while the client's queue of events is empty. It adds to that, or else puts up to
     * `capacity` events straight into `events` and returns how many. */
    size_t (*poll)(spi_backend *self, sp_event *events, size_t capacity);

    /* Fills in the connection, the cause, and the counts of ticks, reconnects and poses. */
    void (*get_state)(const spi_backend *self, sp_state *state);

    /* Frees it, with no event. */
    void (*end)(spi_backend *self);
};

/* The local back end's `run`, by name, so that a frame's calls are compiled as one piece with it.
 */
sp_status spi_local_run(spi_backend *backend, struct spi_character *character,
                        const spi_command *command, spi_error *error);

/* Sets the back end of a client that has a server to reach, in handover/; or refuses to, in
 * no_server.c. Fails with SP_NO_MEMORY, or with SP_BAD_COMMAND for options that can never work. */
sp_status spi_start_with_server(sp_client *client, const sp_options *options,
                                const struct spi_client_hooks *hooks, spi_error *error);

#endif
