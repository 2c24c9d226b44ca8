/* Puts one foot where the world's offset says, and bends its leg to follow. */
#ifndef SPI_GODOT_LEG_H
#define SPI_GODOT_LEG_H

#include "client/godot/extension/pose.h"
#include "client/godot/extension/travel.h"

enum {
    SPI_GD_LEG_MEMORY = 16 /* snapshots, within which a server's answer can still be placed */
};

/* Where a foot's last point was, and the component with it. */
typedef struct spi_gd_sighting {
    double time;
    spi_gd_vector toe;
    spi_gd_transform component;
} spi_gd_sighting;

typedef struct spi_gd_leg {
    /* Among the pose's bones. With no hip and knee, which are then -1, the foot moves alone. */
    int hip, knee, ankle, toe;
    spi_gd_vector toe_offset;
    bool attached; /* the foot is below its shin; in some rigs it is a target beside the leg */

    /* The latest answer. */
    bool planted;
    spi_gd_vector offset;
    spi_gd_turn turn;

    float freedom; /* from 0 to 1: how much of that answer is left out */

    /* Only for answers that come late. */
    bool anchored;
    spi_gd_vector anchor; /* in the world */
    spi_gd_sighting sightings[SPI_GD_LEG_MEMORY];
    size_t sighting_count;
} spi_gd_leg;

void spi_gd_leg_open(spi_gd_leg *leg, const sp_foot *foot, spi_gd_pose *pose);

/* Its last point, in component space. */
spi_gd_vector spi_gd_leg_toe(const spi_gd_leg *leg, const spi_gd_pose *pose);

/* Call it for each snapshot whose answer will come in a later frame. */
void spi_gd_leg_remember(spi_gd_leg *leg, const spi_gd_pose *pose,
                         const spi_gd_transform *component, double time);

void spi_gd_leg_take(spi_gd_leg *leg, const sp_foot_offset *answer);

/* Call it once a frame. While the legs attack, a lifted foot soon goes just where its clip has it:
 * what is left of its offset would turn a kick aside. */
void spi_gd_leg_loosen(spi_gd_leg *leg, bool attacks, double seconds);

/* After a teleport, no earlier answer holds. */
void spi_gd_leg_forget(spi_gd_leg *leg);

/* Changes the skeleton, whose pose has just been read. `forward` is where a straight knee bends. */
void spi_gd_leg_plant(const spi_gd_leg *leg, const spi_gd_pose *pose, const spi_gd_travel *travel,
                      spi_gd_vector forward);

#endif
