/* Where a clip's bones, regions and feet are: in the file's world space, and at the times of the
 * clip as an engine plays it. */
#ifndef SPI_CLI_ACTOR_H
#define SPI_CLI_ACTOR_H

#include "client/cli/review/stick.h"
#include "client/clips/motion/geometry.h"

/* A region or a foot, in one skeleton. */
typedef struct spi_part {
    size_t count; /* at least 1 */
    int bones[SPI_MAX_POINTS];
    const sp_point *points[SPI_MAX_POINTS];
} spi_part;

/* One clip, ready to be drawn. It borrows all that it points to. */
typedef struct spi_actor {
    const spi_performance *performance;
    const spi_profile *profile;
    const spi_stick *stick;
    spi_part regions[SPI_MAX_REGIONS]; /* in the profile's order */
    spi_part feet[SPI_MAX_FEET];
    double end;  /* seconds */
    float floor; /* along the up axis */
} spi_actor;

spi_actor spi_actor_of(const spi_performance *performance, const spi_profile *profile,
                       const spi_stick *stick);

/* What a region strikes with: the weapon that it holds, unless the clip is named as a punch; or
 * else itself. NULL for an unknown name.
 */
const spi_part *spi_actor_striker(const spi_actor *actor, const char *name);
const spi_part *spi_actor_foot(const spi_actor *actor, const char *name);

/* A file holds all of a character's weapons in every clip, so one is shown only where it is marked.
 */
static inline bool spi_actor_is_weapon(const spi_actor *actor, size_t region) {
    return actor->profile->spec.regions[region].held_by != NULL;
}

vec3s spi_actor_bone(const spi_actor *actor, int bone, double time);

/* One of a part's points, with its offset; and the weighted mean of them all. */
vec3s spi_actor_point(const spi_actor *actor, const spi_part *part, size_t index, double time);
vec3s spi_actor_part(const spi_actor *actor, const spi_part *part, double time);

#endif
