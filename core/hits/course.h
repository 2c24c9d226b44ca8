/* The course of one striking point through an action: a fist, a foot, or a place on a blade. */
#ifndef SPI_HITS_COURSE_H
#define SPI_HITS_COURSE_H

#include "core/hits/figure.h"

/* It borrows the figure and its scratch, so a figure has one course at a time. */
typedef struct spi_course {
    const spi_figure *figure;
    const spi_striker *striker;
    bool armed; /* it is that of the striker's weapon */
    const spi_vec *places;
    const spi_vec *velocities; /* in heights a second */
    float mean_speed;
} spi_course;

/* A weapon is followed if the striker has one that turns with it, and the name allows for one. */
spi_course spi_course_follow(const spi_figure *figure, const spi_striker *striker, spi_clues clues);

static inline float spi_course_speed(const spi_course *course, size_t sample) {
    return spi_length(course->velocities[sample]);
}

/* Where the point is from the torso. */
static inline spi_vec spi_course_reach(const spi_course *course, size_t sample) {
    return spi_sub(course->places[sample], course->figure->centre[sample]);
}

/* Its speed, as far as that is in front of the body, where a foe would stand. */
float spi_course_threat(const spi_course *course, size_t sample);

#endif
