#include "core/hits/front.h"

/* In seconds. A game's action is aimed along one of the component's axes. A capture that lasts
 * longer may turn about, and each moment of it goes by those around it. */
static const float LONGEST_AIMED = 4;
static const float FACING_SPAN = 0.75f;

static spi_vec given_forward(const spi_figure *figure) {
    const float *xyz = figure->trace->profile->spec.forward;
    double size = spi_max(spi_max(fabsf(xyz[0]), fabsf(xyz[1])), spi_max(fabsf(xyz[2]), FLT_MIN));
    return spi_normalize(spi_figure_level(figure, spi_vec_narrow(xyz[0], xyz[1], xyz[2], size)));
}

static spi_vec out_to(const spi_figure *figure, const spi_striker *limb, size_t sample) {
    return spi_figure_level(
        figure, spi_sub(spi_figure_path(figure, limb->region)[sample], figure->centre[sample]));
}

/* Hands and heads are carried in front of their body. */
static spi_vec lead_at(const spi_figure *figure, size_t sample) {
    const spi_anatomy *anatomy = &figure->anatomy;
    spi_vec lead = spi_zero();
    for (const spi_striker *it = anatomy->strikers; it < anatomy->strikers + anatomy->count; it++) {
        if (it->means == SPI_BY_FIST || it->means == SPI_BY_HEAD) {
            lead = spi_add(lead, out_to(figure, it, sample));
        }
    }
    return lead;
}

/* Square to the line from right to left. That is forward or backward, by the engine's handedness.
 */
static spi_vec square_at(const spi_figure *figure, size_t sample) {
    const spi_anatomy *anatomy = &figure->anatomy;
    spi_vec left = spi_zero();
    int balance = 0;
    for (const spi_striker *it = anatomy->strikers; it < anatomy->strikers + anatomy->count; it++) {
        if (it->means == SPI_BY_FIST || it->means == SPI_BY_FOOT) {
            spi_vec out = out_to(figure, it, sample);
            left = it->is_left ? spi_add(left, out) : spi_sub(left, out);
            balance += it->is_left ? 1 : -1;
        }
    }
    return balance == 0 ? spi_cross(left, figure->up) : spi_zero();
}

static spi_vec nearest_axis(spi_vec way) {
    int axis = 0;
    for (int i = 1; i < 3; i++) {
        axis = fabsf(SPI_LANE(way, i)) > fabsf(SPI_LANE(way, axis)) ? i : axis;
    }
    spi_vec nearest = spi_zero();
    SPI_LANE(nearest, axis) = SPI_LANE(way, axis);
    return spi_normalize(nearest);
}

/* Writes a guess for each sample, and returns their sum. */
static spi_vec guess(const spi_figure *figure, spi_vec *guesses) {
    float agreement = 0;
    for (size_t i = 0; i < figure->count; i++) {
        agreement += spi_dot(square_at(figure, i), lead_at(figure, i));
    }
    spi_vec sum = spi_zero();
    for (size_t i = 0; i < figure->count; i++) {
        guesses[i] =
            spi_add_scaled(lead_at(figure, i), square_at(figure, i), agreement < 0 ? -1.0f : 1.0f);
        sum = spi_add(sum, guesses[i]);
    }
    return sum;
}

void spi_figure_find_front(spi_figure *figure) {
    spi_vec fixed = given_forward(figure);
    if (spi_length(fixed) == 0) {
        spi_vec sum = guess(figure, figure->scratch);
        if ((float)figure->count * figure->step <= LONGEST_AIMED) {
            fixed = nearest_axis(sum);
        } else {
            spi_figure_smooth(figure, figure->scratch, FACING_SPAN, figure->forward);
        }
        figure->has_front = spi_length(sum) > 0;
    }
    for (size_t i = 0; i < figure->count; i++) {
        figure->forward[i] = spi_normalize(spi_add(figure->forward[i], fixed));
    }
}
