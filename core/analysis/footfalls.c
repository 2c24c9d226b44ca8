#include "core/analysis/footfalls.h"

#include "base/hints.h"
#include "core/model/number.h"

/* A foot that is back so soon after it landed has bounced, unless it went this high. */
#define SHORTEST_STRIDE 0.25f
#define HIGHEST_BOUNCE 0.08f
/* A foot that goes against a gait for so long has stepped, however low it stayed. */
#define LONGEST_DRAG 0.2f

/* A shuffle stays lower than this, and the ground passes less far meanwhile. */
#define SHUFFLE_HEIGHT 0.04f
#define SHUFFLE_LENGTH 0.1f

/* Seconds with no foot down that make a jump: for a foot that lands faster than RUNNING_SPEED, more
 * than the flight of any run. The other feet have SECOND_LANDING to join in. */
#define SHORTEST_HOP 0.1f
#define SHORTEST_LEAP 0.55f
#define RUNNING_SPEED 1.2f
#define SECOND_LANDING 0.2f
/* A body that is airborne for less has gone over a bump, or its game's flag has flickered. */
#define SHORTEST_AIR 0.12f

static bool has_lifted(spi_footfalls *falls, spi_sole sole, const spi_stride *stride) {
    const spi_soles *soles = stride->soles;
    spi_flat pace = stride->ground->pace;
    spi_flat toe = {SPI_SOLE(soles->banks, sole.end - 1, x_speed),
                    SPI_SOLE(soles->banks, sole.end - 1, y_speed)};
    bool pushes = !soles->standing && spi_flat_dot(toe, pace) > SPI_SLOWEST_GAIT * SPI_SLOWEST_GAIT;
    bool drags = soles->in_gait && !pushes && stride->support->aloft == 0;
    falls->dragged = drags ? falls->dragged + soles->seconds : 0;
    float highest = falls->since < SHORTEST_STRIDE ? HIGHEST_BOUNCE
                    : pushes                       ? SHUFFLE_HEIGHT
                                                   : SPI_LIFTING_HEIGHT;
    return falls->peak > highest || falls->dragged > LONGEST_DRAG ||
           (soles->airborne && stride->support->airborne > SHORTEST_AIR &&
            stride->support->aloft > 0);
}

bool spi_footfalls_step(spi_footfalls *falls, const spi_contact *contact, float clearance,
                        spi_sole sole, const spi_stride *stride) {
    falls->since += stride->soles->seconds;
    if (contact->grounded && falls->down) {
        falls->peak = falls->dragged = 0;
        return false;
    }
    falls->peak = spi_maxf(falls->peak, clearance);
    return falls->down ? has_lifted(falls, sole, stride) : contact->grounded;
}

static sp_footfall_kind kind_of(const spi_footfalls *falls, uint32_t point,
                                const spi_stride *stride) {
    const spi_support *support = stride->support;
    const spi_sole_bank *banks = stride->soles->banks;
    spi_flat velocity = {SPI_SOLE(banks, point, x_speed), SPI_SOLE(banks, point, y_speed)};
    float pace = spi_flat_length(stride->ground->pace);
    bool runs = spi_flat_length(velocity) > RUNNING_SPEED || pace > SPI_SLOWEST_RUN;
    bool low = falls->peak < SHUFFLE_HEIGHT;
    bool hopped = support->flight > (runs ? SHORTEST_LEAP : SHORTEST_HOP) && !low;
    if ((hopped || support->airborne > SHORTEST_AIR) && support->carried < SECOND_LANDING) {
        return SP_FOOTFALL_LANDING;
    }
    return low && pace * falls->since < SHUFFLE_LENGTH ? SP_FOOTFALL_SHUFFLE : SP_FOOTFALL_STEP;
}

SPI_RARE sp_footfall spi_footfalls_tell(spi_footfalls *falls, const spi_contact *contact,
                                        uint32_t point, const spi_stride *stride) {
    sp_footfall footfall = {.down = !falls->down};
    if (footfall.down) {
        footfall.kind = kind_of(falls, point, stride);
        float fall = footfall.kind == SP_FOOTFALL_LANDING ? stride->support->fall : 0;
        footfall.strength = spi_narrow((double)contact->descent * stride->rate + fall);
    }
    falls->down = footfall.down;
    falls->since = 0;
    falls->peak = footfall.down ? 0 : falls->peak;
    return footfall;
}

void spi_support_step(spi_support *support, bool supported, const spi_soles *soles, float fall) {
    if (supported) {
        support->aloft = 0;
        support->carried += soles->seconds;
        return;
    }
    if (support->aloft == 0) {
        support->airborne = support->fall = 0;
    }
    if (soles->airborne) {
        support->airborne += soles->seconds;
        support->fall = spi_maxf(fall, 0);
    }
    support->flight = support->aloft += soles->seconds;
    support->carried = 0;
}
