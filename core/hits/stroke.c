#include "core/hits/stroke.h"

/* Shares of a stroke's top speed. */
static const float LULL = 0.5f;    /* a dip to this between two rises parts them */
static const float OPENS = 0.65f;  /* before this it is still getting under way */
static const float BRAKING = 0.8f; /* below this its peak is surely past */
static const float SPENT = 0.25f;

static const float FULL_SPIN = 5.2f;     /* radians: five sixths of a turn */
static const float LEAST_RADIUS = 0.12f; /* heights; nearer in, a point passes over the body */
static const float HOME_SHARE = 0.25f;   /* of its length, within which it ends where all began */
static const float DRAWING_BACK = -0.5f; /* the cosine between its heading and that at its peak */

static size_t find_end(const spi_course *course, size_t first) {
    size_t count = course->figure->count;
    float top = 0;
    size_t lull = first;
    for (size_t i = first + 1; i < count; i++) {
        float speed = spi_course_speed(course, i);
        float least = spi_course_speed(course, lull);
        if (lull > first && least < LULL * top && least < LULL * speed) {
            return lull;
        }
        if (i + 1 < count && i > first + 1 &&
            spi_dot(course->velocities[i - 1], course->velocities[i + 1]) < 0) {
            return speed > spi_course_speed(course, i + 1) ? i + 1 : i;
        }
        lull = speed > top || speed < least ? i : lull;
        top = spi_maxf(top, speed);
    }
    return count - 1;
}

/* About the torso, in radians. A small angle is as good as its sine. */
static float sweep_at(const spi_course *course, size_t sample) {
    const spi_figure *figure = course->figure;
    spi_vec from = spi_figure_level(figure, spi_course_reach(course, sample - 1));
    spi_vec to = spi_figure_level(figure, spi_course_reach(course, sample));
    if (!figure->has_front || spi_length(to) < LEAST_RADIUS) {
        return 0;
    }
    return spi_dot(spi_cross(spi_normalize(from), spi_normalize(to)), figure->up);
}

static void measure(const spi_course *course, spi_stroke *it) {
    const spi_vec *places = course->places;
    float sweep = 0;
    float gain = 0; /* since it was farthest back */
    for (size_t i = it->first; i <= it->last; i++) {
        float threat = spi_course_threat(course, i);
        it->peak = threat > it->threat ? i : it->peak;
        it->threat = spi_maxf(it->threat, threat);
        it->speed = spi_maxf(it->speed, spi_course_speed(course, i));
        if (i > it->first) {
            spi_vec step = spi_sub(places[i], places[i - 1]);
            it->length += spi_length(step);
            sweep += sweep_at(course, i);
            gain = spi_maxf(gain + spi_dot(step, course->figure->forward[i]), 0);
            it->arrival = gain > it->advance ? i : it->arrival;
            it->advance = spi_maxf(it->advance, gain);
        }
    }
    it->arrival = it->arrival > it->peak ? it->arrival : it->peak;
    it->chord = spi_normalize(spi_sub(places[it->last], places[it->first]));
    it->reach = spi_course_reach(course, it->arrival);
    it->suddenness = course->mean_speed > 0 ? it->speed / course->mean_speed : 0;
    it->spins = fabsf(sweep) >= FULL_SPIN;
    spi_vec from_home = spi_sub(spi_course_reach(course, it->last), spi_course_reach(course, 0));
    it->homes = !it->spins && spi_length(from_home) < HOME_SHARE * it->length;
}

static size_t find_open(const spi_course *course, const spi_stroke *it) {
    size_t open = it->first;
    while (open < it->peak && (it->spins ? spi_course_speed(course, open)
                                         : spi_course_threat(course, open)) < OPENS * it->threat) {
        open++;
    }
    return open;
}

/* It may run on past a lull, as a cut does that is drawn through its target. */
static size_t find_close(const spi_course *course, const spi_stroke *it) {
    size_t count = course->figure->count;
    size_t latest = it->last + (it->last - it->first);
    size_t close = it->peak;
    for (; close + 1 < count && close < latest; close++) {
        if (it->spins && close < it->last) {
            continue;
        }
        float heading = spi_dot(spi_normalize(course->velocities[close]), it->chord);
        if (spi_course_threat(course, close) < SPENT * it->threat ||
            (close > it->peak && !it->spins && heading < DRAWING_BACK)) {
            break;
        }
    }
    while (it->spins && close > it->peak &&
           spi_course_speed(course, close - 1) < SPENT * it->speed) {
        close--;
    }
    return close;
}

spi_stroke spi_stroke_read(const spi_course *course, size_t first) {
    spi_stroke it = {course->striker, course->armed,    first,
                     .peak = first,   .arrival = first, .last = find_end(course, first)};
    measure(course, &it);
    it.open = find_open(course, &it);
    it.close = find_close(course, &it);
    it.is_over = it.last + 1 < course->figure->count ||
                 spi_course_speed(course, it.last) < BRAKING * it.speed;
    return it;
}
