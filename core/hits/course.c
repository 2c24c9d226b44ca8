#include "core/hits/course.h"

/* In heights. A longer weapon is followed this far from the hand, so that all compare alike. */
static const float LONGEST_BLADE = 0.45f;
/* Radians. A weapon that turns less adds nothing to its hand, as when a game sends no rotations. */
static const float LEAST_TURN = 0.3f;

/* Cosines of the angle between forward and the way from the torso to the point. */
static const float BEHIND = -0.3f;
static const float IN_FRONT = 0.5f;
static const float THREAT_BEHIND = 0.25f; /* some, since a back kick is a blow too */

static bool turns(const spi_vec *hand, const spi_vec *tip, size_t count) {
    spi_vec at_first = spi_normalize(spi_sub(tip[0], hand[0]));
    for (size_t i = 1; i < count; i++) {
        if (spi_distance(spi_normalize(spi_sub(tip[i], hand[i])), at_first) > LEAST_TURN) {
            return true;
        }
    }
    return false;
}

spi_course spi_course_follow(const spi_figure *figure, const spi_striker *striker,
                             spi_clues clues) {
    size_t count = figure->count;
    const spi_vec *own = spi_figure_path(figure, striker->region);
    bool holds = striker->tip != SPI_NO_REGION && (!clues.means || clues.means & SPI_BY_WEAPON);
    const spi_vec *tip = holds ? spi_figure_path(figure, (uint32_t)striker->tip) : own;
    bool armed = holds && turns(own, tip, count);
    spi_vec *places = figure->scratch;
    spi_vec *velocities = figure->scratch + count;
    for (size_t i = 0; i < count; i++) {
        spi_vec blade = spi_sub(tip[i], own[i]);
        places[i] = armed ? spi_add(own[i], spi_no_longer_than(blade, LONGEST_BLADE)) : own[i];
    }
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        size_t before = i > 0 ? i - 1 : i;
        size_t after = i + 1 < count ? i + 1 : i;
        spi_vec moved = spi_sub(places[after], places[before]);
        velocities[i] = spi_over(spi_over(moved, (float)(after - before)), figure->step);
        sum += spi_length(velocities[i]);
    }
    return (spi_course){figure, striker, armed, places, velocities, (float)(sum / (double)count)};
}

float spi_course_threat(const spi_course *course, size_t sample) {
    const spi_figure *figure = course->figure;
    float speed = spi_course_speed(course, sample);
    if (!figure->has_front || course->striker->means == SPI_BY_BODY) {
        return speed;
    }
    float ahead = spi_dot(spi_normalize(spi_course_reach(course, sample)), figure->forward[sample]);
    return speed * spi_maxf(spi_ramp(ahead, BEHIND, IN_FRONT), THREAT_BEHIND);
}
