/* What a clip's motion tells of its character and its file's conventions. `rig` is NULL for a
 * body that is no humanoid. */
#ifndef SPI_CLIPS_BODY_H
#define SPI_CLIPS_BODY_H

#include "client/clips/clip.h"
#include "core/model/rig/rig.h"

/* The bone that stands for the whole body. */
int spi_body_center(const spi_clip *clip, const spi_rig *rig);

/* The height that the character would have standing, whatever it does. 0 if it has no size. */
float spi_body_height(const spi_clip *clip, const spi_rig *rig);

/* 0, 1 or 2. One that lies still for the whole clip looks like one that stands along another
 * axis, and is taken for that. */
int spi_body_up_axis(const spi_clip *clip, const spi_rig *rig, float height);

/* The common unit in which `height` is an adult's, or else the scale that makes it 1.75 m. */
float spi_body_meters_per_unit(float height);

#endif
