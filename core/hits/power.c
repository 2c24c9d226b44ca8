#include "core/hits/power.h"

/* Lengths are heights, and speeds are heights a second. */
static const float SLOWEST = 0.5f;
static const float SHORTEST = 0.05f;
static const float PATH_SHARE = 0.25f; /* how much a stroke's length counts, beside its advance */
static const float SPIN_DRIVE = 1.0f;  /* a spin is as good as a long cut, however long it lasts */

/* What a stroke's power is multiplied by. */
static const float OF_A_BLADE = 0.6f;      /* whose lever makes every turn of the wrist fast */
static const float OF_A_KICK = 1.2f;       /* a leg is heavier than an arm */
static const float OF_A_PAW = 0.6f;        /* a beast lifts its paws whenever it springs to bite */
static const float OF_A_BYSTANDER = 0.3f;  /* a tail, a torso, or any head but a beast's */
static const float OF_THE_UNNAMED = 0.25f; /* where the name speaks of other means */
static const float OF_THE_OFF_HAND = 0.45f;
static const float OF_A_RETURN = 0.5f;
static const float OF_A_BLEND = 0.25f;

/* A foot that rises no more than the first is stepping. */
static const float STEP_LIFT = 0.06f;
static const float KICK_LIFT = 0.18f;

/* Seconds into the action. What peaks by the first is most likely the start of a wind-up. */
static const float AT_ONCE = 0.08f;
static const float IN_TIME = 0.2f;
static const float OF_A_FLYING_START = 0.5f;
/* Of an earlier stroke's speed. One that is no faster, and goes home, is a return from that one. */
static const float FASTEST_RETURN = 1.25f;

enum {
    HELD = SPI_BY_WEAPON | SPI_BY_SHIELD
};

static float height_of(const spi_figure *figure, uint32_t region, size_t sample) {
    return spi_dot(spi_figure_path(figure, region)[sample], figure->up);
}

/* Above the lowest foot, so that a jump is no kick; or with one foot, above where it began. */
static float lift_of(const spi_stroke *stroke, const spi_figure *figure) {
    const spi_anatomy *anatomy = &figure->anatomy;
    uint32_t own = stroke->striker->region;
    size_t at = figure->has_front ? stroke->arrival : stroke->last;
    float floor = FLT_MAX;
    for (const spi_striker *it = anatomy->strikers; it < anatomy->strikers + anatomy->count; it++) {
        if (it->means == SPI_BY_FOOT && it->region != own) {
            floor = spi_minf(floor, height_of(figure, it->region, at));
        }
    }
    return height_of(figure, own, at) - (floor < FLT_MAX ? floor : height_of(figure, own, 0));
}

/* A creature that has neither hands nor a head by name may strike with any limb. */
static spi_means role_of(const spi_striker *striker, const spi_anatomy *anatomy) {
    bool is_nameless =
        striker->means == SPI_BY_TAIL && !(anatomy->means & (SPI_BY_FIST | SPI_BY_HEAD));
    return is_nameless ? SPI_BY_FIST : striker->means;
}

/* Where a name says that it strikes with a weapon or a shield, the other hand only balances. Most
 * fighters have the weapon in the right and the shield in the left. */
static bool is_off_hand(const spi_striker *hand, const spi_anatomy *anatomy, spi_clues clues) {
    if (clues.paired || clues.means & SPI_BY_FIST || !(clues.means & HELD)) {
        return false;
    }
    bool has_weapon = !hand->is_left;
    for (const spi_striker *it = anatomy->strikers; it < anatomy->strikers + anatomy->count; it++) {
        if (it->means == SPI_BY_FIST &&
            (it->tip == SPI_NO_REGION) != (hand->tip == SPI_NO_REGION)) {
            has_weapon = hand->tip != SPI_NO_REGION;
        }
    }
    return has_weapon != (bool)(clues.means & SPI_BY_WEAPON);
}

/* A thrust owes nothing to the lever. */
static float weight_of_blade(const spi_stroke *stroke, const spi_figure *figure) {
    const spi_vec *hand = spi_figure_path(figure, stroke->striker->region);
    float moved = spi_distance(hand[stroke->last], hand[stroke->first]);
    return spi_clampf(moved / stroke->length, OF_A_BLADE, 1);
}

static float weight_of_means(const spi_stroke *stroke, const spi_figure *figure, spi_clues clues) {
    const spi_anatomy *anatomy = &figure->anatomy;
    spi_means role = role_of(stroke->striker, anatomy);
    uint32_t named = clues.means & HELD ? clues.means | SPI_BY_FIST : clues.means;
    float weight = named & anatomy->means && !(named & role) ? OF_THE_UNNAMED : 1;
    if (stroke->striker->means == SPI_BY_FIST && is_off_hand(stroke->striker, anatomy, clues)) {
        weight *= OF_THE_OFF_HAND;
    }
    if (stroke->armed) {
        return weight * weight_of_blade(stroke, figure);
    }
    if (role == SPI_BY_FOOT) {
        float raised = spi_ramp(lift_of(stroke, figure), STEP_LIFT, KICK_LIFT);
        bool is_paw = anatomy->foot_count > 2 && !(named & role);
        return weight * (is_paw ? OF_A_PAW : OF_A_KICK) *
               spi_maxf(raised, named == role ? OF_A_BYSTANDER : 0);
    }
    bool leads = role == SPI_BY_FIST || named == role || (role == SPI_BY_HEAD && figure->is_beast);
    return leads ? weight : weight * OF_A_BYSTANDER;
}

/* The way over which a stroke gathers itself toward a foe. */
static float drive_of(const spi_stroke *stroke, const spi_figure *figure) {
    if (stroke->spins) {
        return SPIN_DRIVE;
    }
    float advance = figure->has_front ? stroke->advance : stroke->length;
    return advance + PATH_SHARE * (stroke->length - advance);
}

static float weight_of_moment(const spi_stroke *stroke, const spi_figure *figure) {
    const spi_trace *trace = figure->trace;
    float time = spi_figure_time(figure, stroke->peak);
    if (time < trace->blend_in_end ||
        (trace->blend_out_start > trace->blend_in_end && time > trace->blend_out_start)) {
        return OF_A_BLEND;
    }
    float late = stroke->spins ? 1 : spi_ramp(time, AT_ONCE, IN_TIME);
    return OF_A_FLYING_START + (1 - OF_A_FLYING_START) * late;
}

float spi_stroke_power(const spi_stroke *stroke, const spi_figure *figure, spi_clues clues,
                       float fastest) {
    if (stroke->speed < SLOWEST || stroke->length < SHORTEST) {
        return 0;
    }
    bool returns =
        stroke->homes && !figure->trace->joined_late && stroke->speed < FASTEST_RETURN * fastest;
    return stroke->threat * sqrtf(drive_of(stroke, figure)) * (returns ? OF_A_RETURN : 1) *
           weight_of_means(stroke, figure, clues) * weight_of_moment(stroke, figure);
}
