/* What a clip's motion tells of its character and its file's conventions. `rig` is NULL for a
 * body that is no humanoid. */
#ifndef SPI_CLIPS_BODY_H
#define SPI_CLIPS_BODY_H

#include "client/clips/motion/clip.h"
#include "core/model/rig/rig.h"

/* The bone that stands for the whole body. */
int spi_body_center(const spi_clip *clip, const spi_rig *rig);

/* By the bones' names. On failure every part of `rig` is absent. */
bool spi_body_find_rig(const spi_clip *clip, spi_rig *rig, spi_error *error);

/* A humanoid's is that of a person with its legs and back, standing, whatever it does and however
 * large its head. Any other body's comes from how far its bones span along `up`. 0 if it has no
 * size. */
float spi_body_height(const spi_clip *clip, const spi_rig *rig, int up);

/* 0, 1 or 2. A humanoid that lies still for the whole clip looks like one that stands along another
 * axis, and is taken for that. Any other body has Y up, unless it rests on a floor at Z = 0. */
int spi_body_up_axis(const spi_clip *clip, const spi_rig *rig);

/* `declared`, if that gives the body a size that one might have. Else the common unit in which
 * `height` is an adult's, or else the scale that makes it 1.75 m. */
float spi_body_meters_per_unit(float height, float declared);

#endif
