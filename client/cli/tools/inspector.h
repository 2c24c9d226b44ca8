/* A client of the Inspector service. A question blocks until it is answered or times out. */
#ifndef SPI_CLI_INSPECTOR_H
#define SPI_CLI_INSPECTOR_H

#include "client/cli/tools/remote.h"
#include "sixphase/v1/inspector.pb-c.h"

/* Set `remote` and zero the rest. It connects when first asked, and again after a failure. */
typedef struct spi_inspector {
    const spi_remote *remote; /* borrowed */
    const char *world;        /* optional, borrowed: a proxy then lists the worlds of its server */
    int patience_ms;          /* for each answer; default 5 s */
    spi_grpc_code code;       /* how the last call ended */
    spi_channel *channel;
} spi_inspector;

void spi_inspector_close(spi_inspector *inspector);

/* What a visitor is given lasts until it returns. False ends the listing, which then succeeds. */
typedef bool spi_world_visitor(void *user, const Sixphase__V1__World *world);
typedef bool spi_session_visitor(void *user, const Sixphase__V1__Session *session);
typedef bool spi_action_visitor(void *user, const Sixphase__V1__LearnedAction *action);

/* All go through every page. With a NULL `world`, the sessions of all worlds are listed. */
bool spi_inspector_list_worlds(spi_inspector *inspector, spi_world_visitor *visit, void *user,
                               spi_error *error);
bool spi_inspector_list_sessions(spi_inspector *inspector, const char *world,
                                 spi_session_visitor *visit, void *user, spi_error *error);
bool spi_inspector_list_actions(spi_inspector *inspector, const char *world,
                                spi_action_visitor *visit, void *user, spi_error *error);

/* NULL on failure. The caller frees it with sixphase__v1__session__free_unpacked(session, NULL). */
Sixphase__V1__Session *spi_inspector_get_session(spi_inspector *inspector, const char *world,
                                                 uint64_t character, spi_error *error);

/* One session's updates, on a connection of their own. */
typedef struct spi_watch spi_watch;

/* Borrows `remote`. Returns NULL only when memory runs out; any other failure ends the watch. */
spi_watch *spi_watch_open(const spi_remote *remote, const char *world, uint64_t character);

/* Does nothing for NULL. */
void spi_watch_close(spi_watch *watch);

/* The next update, which lasts until the next call; or NULL if the watch has ended, or if none has
 * come after one wait of up to `wait_ms`, which a signal cuts short. A watch whose first update
 * has not come after 5 s ends here. */
const Sixphase__V1__SessionUpdate *spi_watch_next(spi_watch *watch, int wait_ms);

/* Whether it has ended. If so, `code` is OK when the session or its world ended, and otherwise
 * `error` says why. */
bool spi_watch_ended(const spi_watch *watch, spi_grpc_code *code, spi_error *error);

#endif
