/* One skeleton in the world: its frame, from the mixer's playheads to its planted feet. */
#ifndef SPI_GODOT_CHARACTER_H
#define SPI_GODOT_CHARACTER_H

#include "client/godot/extension/rate.h"
#include "client/godot/extension/steps.h"

/* The node's properties that may change while it plays. */
typedef struct spi_gd_choices {
    bool drive_rate;
    bool plant_feet;
    bool has_hitboxes;
    float min_rate;
    float max_rate;
} spi_gd_choices;

typedef struct spi_gd_character {
    spi_gd_member member;
    spi_gd_signals signals;
    spi_gd_choices choices;

    spi_gd_clips clips;
    spi_gd_mixer *mixer;
    spi_gd_plays plays;
    spi_gd_speeds speeds;
    spi_gd_rate rate;
    spi_gd_travel travel;
    spi_gd_pose pose;
    spi_gd_leg *legs;
    size_t leg_count;
    spi_gd_steps steps;
    spi_gd_vector forward;

    bool teleported; /* the game has said so */
    bool updated;    /* in this frame */
    bool refused;    /* its last snapshot was, and the game has been told */
} spi_gd_character;

/* `setup` is the dictionary that the node's script makes. Returns NULL on failure. */
spi_gd_character *spi_gd_character_open(spi_gd_object node, const spi_gd_variant *setup,
                                        spi_error *error);

/* For each update of the skeleton. With 0 seconds, the feet are only put back where they were. */
void spi_gd_character_update(spi_gd_character *character, double seconds);

/* The member's two functions. */
void spi_gd_character_hear(spi_gd_member *member, const sp_event *event);
void spi_gd_character_after_frame(spi_gd_member *member);

/* Does nothing for NULL. */
void spi_gd_character_close(spi_gd_character *character);

#endif
