#include "core/model/boundary.h"

#include <math.h>

#include "base/text.h"
#include "core/model/name.h"

static sp_status check_kind(spi_boundary_kind kind, spi_error *error) {
    if (kind < SPI_START_ACTION || kind > SPI_RATE_CHANGE) {
        return spi_refuse(error, SP_BAD_COMMAND,
                          "the boundary's kind is %d, which is none that we know; set it to a "
                          "BoundaryKind",
                          (int)kind);
    }
    return SP_OK;
}

static sp_status check_numbers(const spi_boundary_spec *boundary, spi_error *error) {
    static const char *const fields[] = {"play_rate", "blend_in", "position", "loop_length"};
    const float values[] = {boundary->play_rate, boundary->blend_in, boundary->position,
                            boundary->loop_length};
    for (size_t i = 0; i < SPI_COUNT(values); i++) {
        if (!isfinite(values[i]) || values[i] < 0) {
            return spi_refuse(error, isfinite(values[i]) ? SP_BAD_COMMAND : SP_NOT_FINITE,
                              "the boundary's %s is %g; give a finite number of 0 or more",
                              fields[i], (double)values[i]);
        }
    }
    if (boundary->loop_length > 0 && boundary->loop_length < SPI_SHORTEST_LAP) {
        return spi_refuse(
            error, SP_BAD_COMMAND,
            "the boundary's loop_length is %g; give the seconds of one lap, at least %g",
            (double)boundary->loop_length, (double)SPI_SHORTEST_LAP);
    }
    return SP_OK;
}

static sp_status refuse_region(const char *name, const spi_profile *profile, spi_error *error) {
    spi_error known = {"none"};
    for (size_t i = 0; i < profile->region_count; i++) {
        spi_fail(&known, "%s%s%s", i ? known.message : "", i ? ", " : "", profile->regions[i].name);
    }
    return spi_refuse(error, SP_BAD_COMMAND,
                      "the boundary names region \"%.64s\", but profile \"%s\" has these: %s", name,
                      profile->name, known.message);
}

static sp_status find_regions(const spi_boundary_spec *boundary, const spi_profile *profile,
                              spi_region_set *regions, spi_error *error) {
    *regions = boundary->region_count ? 0 : spi_profile_all_regions(profile);
    for (size_t i = 0; i < boundary->region_count; i++) {
        const char *name = spi_text_or_empty(boundary->regions[i]);
        int region = spi_profile_find_region(profile, name);
        if (region < 0) {
            return refuse_region(name, profile, error);
        }
        *regions |= 1U << region;
    }
    return SP_OK;
}

sp_status spi_boundary_check(const spi_boundary_spec *boundary, const spi_profile *profile,
                             spi_region_set *regions, spi_error *error) {
    sp_status status = check_kind(boundary->kind, error);
    if (status == SP_OK) {
        status = spi_name_check(boundary->context, "the boundary's context", error);
    }
    if (status == SP_OK) {
        status = check_numbers(boundary, error);
    }
    return status == SP_OK ? find_regions(boundary, profile, regions, error) : status;
}
