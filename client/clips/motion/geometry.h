/* Between a clip's plain arrays and cglm's vectors and quaternions. */
#ifndef SPI_CLIPS_GEOMETRY_H
#define SPI_CLIPS_GEOMETRY_H

#include "base/hints.h" /* first, so that cglm too keeps multiplies and adds apart */

#include <cglm/struct/quat.h>
#include <cglm/struct/vec3.h>

#include "client/clips/motion/clip.h"

static inline vec3s spi_vector(float x, float y, float z) {
    return (vec3s){{x, y, z}};
}

static inline vec3s spi_position_of(const spi_bone_transform *bone) {
    return spi_vector(bone->position[0], bone->position[1], bone->position[2]);
}

static inline versors spi_rotation_of(const spi_bone_transform *bone) {
    return (versors){{bone->rotation[0], bone->rotation[1], bone->rotation[2], bone->rotation[3]}};
}

static inline spi_bone_transform spi_transform_of(vec3s position, versors rotation) {
    return (spi_bone_transform){{position.x, position.y, position.z},
                                {rotation.x, rotation.y, rotation.z, rotation.w}};
}

static inline vec3s spi_clip_position(const spi_clip *clip, size_t frame, int bone) {
    return spi_position_of(&spi_clip_frame(clip, frame)[bone]);
}

/* A turn about axis 0, 1 or 2. */
static inline versors spi_turn_about(int axis, float degrees) {
    versors turn = {{0, 0, 0, cosf(glm_rad(degrees) / 2)}};
    turn.raw[axis] = sinf(glm_rad(degrees) / 2);
    return turn;
}

#endif
