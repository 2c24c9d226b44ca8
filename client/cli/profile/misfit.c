#include "client/cli/profile/misfit.h"

#include <math.h>

#include "base/warning.h"

/* A clip's height is an estimate, and a rig is often a little taller than its bones. */
static const float TOLERANCE = 1.5f;

static bool far_apart(float a, float b) {
    return fmaxf(a, b) > TOLERANCE * fminf(a, b);
}

spi_misfits spi_find_misfits(const spi_profile *profile, const spi_performance *performance) {
    spi_misfits found = {0};
    if (performance->up != spi_profile_up(profile)) {
        spi_fail(&found.sentences[found.count++],
                 "the clip seems to have %c up, and the profile has %c; check up_axis",
                 'X' + performance->up, 'X' + spi_profile_up(profile));
    }
    if (far_apart(performance->height, profile->height)) {
        spi_fail(&found.sentences[found.count++],
                 "the clip's character is %.4g units tall, and the profile's is %.4g; check height",
                 (double)performance->height, (double)profile->height);
    }
    if (far_apart(performance->meters_per_unit, profile->meters_per_unit)) {
        spi_fail(&found.sentences[found.count++],
                 "the clip's units seem to be %.4g m, and the profile's are %.4g m; check "
                 "meters_per_unit",
                 (double)performance->meters_per_unit, (double)profile->meters_per_unit);
    }
    return found;
}

void spi_warn_of_misfits(const spi_profile *profile, const spi_performance *performance) {
    spi_misfits found = spi_find_misfits(profile, performance);
    for (size_t i = 0; i < found.count; i++) {
        spi_warn("%s", found.sentences[i].message);
    }
}
