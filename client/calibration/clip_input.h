/* An engine's skeleton and sampled poses are checked, and become clips. */
#ifndef SPI_CALIBRATION_CLIP_INPUT_H
#define SPI_CALIBRATION_CLIP_INPUT_H

#include "client/clips/motion/clip.h"
#include "sixphase_calibrate.h"

/* It borrows nothing. A zeroed one can be freed. */
typedef struct spi_clip_input {
    spi_clip model; /* has no frames, and owns the skeleton that the clips share */
    spi_clip_set set;
} spi_clip_input;

/* Free the input also after a failure. */
sp_status spi_clip_input_read(spi_clip_input *input, const sp_character *character,
                              spi_error *error);

void spi_clip_input_free(spi_clip_input *input);

#endif
