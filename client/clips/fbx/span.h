/* When a take starts and ends, from the range that it declares and the keys that it has. */
#ifndef SPI_CLIPS_FBX_SPAN_H
#define SPI_CLIPS_FBX_SPAN_H

#include "client/clips/fbx/takes.h"

/* Seconds on the curves. It is absent unless it stops after it starts. */
typedef struct spi_fbx_range {
    double start;
    double stop;
} spi_fbx_range;

typedef struct spi_fbx_keyed {
    spi_fbx_range range; /* of the curves that have several keys; a lone key always holds */
    bool moves_before;   /* one of them goes on past its keys */
    bool moves_after;
    const spi_fbx_curve *richest; /* the curve with the most keys; NULL if none has any */
} spi_fbx_keyed;

spi_fbx_keyed spi_fbx_survey_keys(const spi_fbx_stack *stack);

/* That of the template of stacks. */
spi_fbx_range spi_fbx_default_range(const spi_fbx_reader *reader);

/* A stack's own, or else the one that the file lists under its name. */
spi_fbx_range spi_fbx_declared_range(const spi_fbx_reader *reader, const spi_fbx_object *stack,
                                     spi_fbx_range by_default);

/* Sets the times of a take that has keys, and the time on its curves that is its 0. */
bool spi_fbx_time_take(spi_fbx_reader *reader, spi_fbx_range declared, spi_fbx_keyed keyed,
                       spi_take *take, double *origin);

#endif
