/* The game's one Sixphase world. It outlives scenes, and so does all that it has learned. */
#ifndef SPI_GODOT_WORLD_H
#define SPI_GODOT_WORLD_H

#include "client/godot/extension/variant.h"
#include "sixphase.h"

/* Whoever has a character in the world. Neither function may join or leave. */
typedef struct spi_gd_member spi_gd_member;
struct spi_gd_member {
    void (*hear)(spi_gd_member *self, const sp_event *event);
    void (*after_frame)(spi_gd_member *self);

    /* Set by joining. */
    sp_client *client;
    uint64_t id;
    bool in_process; /* its answers can be polled at once */
};

/* `settings` is a dictionary from SixphaseSettings. Other settings than before take effect if the
 * world is empty. Returns false when memory runs out. */
bool spi_gd_world_join(spi_gd_member *member, const spi_gd_variant *settings);

/* Closes its character, and tells it nothing more. */
void spi_gd_world_leave(spi_gd_member *member);

/* Hands each waiting event to its member. */
void spi_gd_world_poll(void);

/* Call it once a frame, also in a pause, so that a server goes on hearing from the game. */
void spi_gd_world_end_frame(void);

/* There is no member left. */
void spi_gd_world_end(void);

#endif
