/* Checks a spec, and fills in its defaults.
 *
 * A spec is a profile as a user wrote it: an sp_profile whose parts have this release's layout. No
 * `size` in it is looked at, and it only borrows its strings and arrays. */
#ifndef SPI_MODEL_PROFILE_SPEC_H
#define SPI_MODEL_PROFILE_SPEC_H

#include <stdbool.h>
#include <stddef.h>

#include "core/model/humanoid.h"
#include "core/model/limits.h"
#include "core/model/rate.h"

enum {
    SPI_MAX_ACTION_STRIKES = SPI_MAX_REGIONS * SPI_MAX_STRIKES
};

/* What a completed spec may point to. */
typedef struct spi_spec_room {
    spi_humanoid humanoid;
    spi_als_keys als_keys;
} spi_spec_room;

/* Leaves no member of the spec itself to a default, and turns a skeleton into regions and feet. On
 * failure it says where in the spec the first fault is. */
bool spi_profile_spec_complete(sp_profile *spec, spi_spec_room *room, spi_error *error);

/* The index of the region with this name, in any case, or -1. */
int spi_profile_spec_find_region(const sp_profile *spec, const char *name);

/* Whether any of its points has an offset. Only then must snapshots hold rotations. */
bool spi_profile_spec_has_offsets(const sp_profile *spec);

/* Whether a list is within its limit, and has an array. `what` names its items. */
bool spi_list_check(const void *items, size_t count, int limit, const char *what, spi_error *error);

/* Refuses a number that is below 0 or not finite. */
bool spi_amount_check(float amount, const char *field, spi_error *error);

/* Passes `holds` through, and on failure says which item of which list is at fault. */
bool spi_in_item(bool holds, const char *list, size_t index, spi_error *error);

#endif
