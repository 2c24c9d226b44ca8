/* Worlds, sessions and learned actions as the Inspector's messages. Each lives in the arena,
 * borrows from what it describes, and is NULL if the arena has failed. `now` is the server's clock.
 */
#ifndef SPI_SERVER_SERVICES_DESCRIBE_H
#define SPI_SERVER_SERVICES_DESCRIBE_H

#include "core/world/session.h"
#include "proto/messages/arena.h"
#include "server/services/registry.h"
#include "sixphase/v1/inspector.pb-c.h"

Sixphase__V1__World *spi_describe_world(spi_arena *arena, const spi_named_world *named, double now);

Sixphase__V1__Session *spi_describe_session(spi_arena *arena, const spi_named_world *named,
                                            const spi_session *session, double now);

Sixphase__V1__LearnedAction *spi_describe_action(spi_arena *arena,
                                                 const spi_learned_action *learned);

#endif
