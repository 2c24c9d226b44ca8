/* How a character moves through the world, told from where its skeleton is shown. */
#ifndef SPI_GODOT_TRAVEL_H
#define SPI_GODOT_TRAVEL_H

#include "client/godot/extension/variant.h"
#include "sixphase.h"

/* One way to time the character's steps, and how unsteady a speed it gives. */
typedef struct spi_gd_timing {
    float speed;
    float roughness;
} spi_gd_timing;

/* Set the first two, and zero the rest. */
typedef struct spi_gd_travel {
    spi_gd_variant body; /* its CharacterBody3D, or null */
    float height;

    /* Where the world is told that it is: as if no platform had ever carried it, and as if it moved
     * in every frame. */
    sp_component component;
    spi_gd_transform placed;
    spi_gd_vector carried; /* what the platforms add */
    bool judders;          /* it moves only in physics ticks, which frames do not keep time with */
    spi_gd_transform to_shown; /* if so: from that component's space to the one that is drawn */

    sp_footing footing;
    float speed; /* over the ground */
    bool has_moved;

    bool begun;
    bool has_stood;
    spi_gd_transform shown;  /* last, less what platforms add */
    spi_gd_transform change; /* of each of its numbers, in the last tick */
    float last_step;
    int64_t tick;
    spi_gd_timing by_frames;
    spi_gd_timing by_ticks;
} spi_gd_travel;

/* `shown` is the component in the world, `seconds` after the last time. Returns whether it has been
 * teleported, which `teleported` may already say. */
bool spi_gd_travel_move(spi_gd_travel *travel, spi_gd_object node, spi_gd_transform shown,
                        double seconds, bool teleported);

#endif
