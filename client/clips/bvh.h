/* Reads Biovision's BVH format, as exporters and editors really write it. */
#ifndef SPI_CLIPS_BVH_H
#define SPI_CLIPS_BVH_H

#include "client/clips/motion/clip.h"

enum {
    SPI_BVH_MAX_DEPTH = 256 /* joints within one another */
};

/* Takes any `size` bytes, and gives a clip with no name. On failure `clip` is empty,
 * and the message has the line and the cause.
 *
 * An end site becomes a bone, named as its parent with "_End". Each line of motion is a frame,
 * whatever count the file declares, but a last line that was cut off is dropped. If many
 * are lacking, `warning` is filled, unless it is NULL. */
bool spi_bvh_read(const void *bytes, size_t size, spi_clip *clip, spi_error *warning,
                  spi_error *error);

#endif
