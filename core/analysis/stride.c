#include "core/analysis/stride.h"

#include <math.h>
#include <stdbool.h>

#include "core/model/number.h"

/* A stance fits its foot's pace within this share, plus one over its steps. */
#define FITTING_SHARE 0.06f
/* The scatter at which confidence is halved. */
#define DOUBTFUL_SCATTER 0.2f

enum {
    STANCES_AVERAGED = 5
};

static void average_in(spi_foot_pace *pace, spi_stance stance) {
    if (pace->stances < STANCES_AVERAGED) {
        pace->stances++;
    }
    pace->speed += (stance.speed - pace->speed) / (float)pace->stances;
    pace->seconds += (stance.seconds - pace->seconds) / (float)pace->stances;
}

/* The mean over one whole stride, so that it does not swing from foot to foot. */
static void sum_up(spi_stride *stride, const spi_foot_pace *paces, uint32_t foot_count) {
    float distance = 0;
    float seconds = 0;
    float evidence = 0;
    for (uint32_t i = 0; i < foot_count; i++) {
        distance += paces[i].speed * paces[i].seconds;
        seconds += paces[i].seconds;
        evidence += spi_minf(paces[i].stances, 2) / 2;
    }
    stride->speed = distance / seconds;
    stride->confidence = evidence / (float)foot_count / (1 + stride->scatter / DOUBTFUL_SCATTER);
}

/* One odd stance is a jump or a stumble. Two in a row, odd in the same way, are another gait. */
static bool confirms_change(const spi_stride *stride, const spi_foot_pace *paces, uint32_t foot,
                            spi_stance stance) {
    bool was_faster = stride->surprise.speed > paces[stride->surprised_foot].speed;
    return stride->surprise.steps > 0 && was_faster == (stance.speed > paces[foot].speed);
}

void spi_stride_add(spi_stride *stride, spi_foot_pace *paces, uint32_t foot_count, uint32_t foot,
                    spi_stance stance) {
    spi_foot_pace *pace = &paces[foot];
    float off = pace->stances ? spi_minf(fabsf(stance.speed / pace->speed - 1), 1) : 0;
    stride->scatter += (off - stride->scatter) / 4;
    bool fits = off <= FITTING_SHARE + 1 / (float)stance.steps;
    if (!fits && pace->stances > 1 && !confirms_change(stride, paces, foot, stance)) {
        stride->surprise = stance;
        stride->surprised_foot = (uint8_t)foot;
    } else {
        if (!fits && pace->stances > 1) {
            for (uint32_t i = 0; i < foot_count; i++) {
                paces[i] = (spi_foot_pace){0};
            }
            average_in(&paces[stride->surprised_foot], stride->surprise);
        }
        pace->stances = fits ? pace->stances : 0;
        average_in(pace, stance);
        stride->surprise.steps = 0;
    }
    sum_up(stride, paces, foot_count);
}
