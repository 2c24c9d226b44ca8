#include "client/clips/scene_boxes.h"

#include "base/memory.h"
#include "client/clips/motion/geometry.h"

enum {
    CORNER_COUNT = 8
};

/* Bit i of `corner` chooses the end along axis i. Fails if it is absurdly far, or not finite. */
static bool find_corner(const spi_node *node, const spi_placement *mesh, const spi_placement *bone,
                        int corner, vec3s *in_bone) {
    vec3s offset;
    for (int i = 0; i < 3; i++) {
        double along = mesh->position[i] - bone->position[i];
        for (int axis = 0; axis < 3; axis++) {
            along += mesh->axes[axis][i] * node->box[corner >> axis & 1][axis];
        }
        if (!(fabs(along) < SPI_CLIP_FARTHEST)) {
            return false;
        }
        offset.raw[i] = (float)along;
    }
    const double *turn = bone->turn;
    versors back = {{(float)-turn[0], (float)-turn[1], (float)-turn[2], (float)turn[3]}};
    *in_bone = glms_quat_rotatev(back, offset);
    return true;
}

bool spi_scene_add_boxes(const spi_scene *scene, const spi_scene_bones *bones,
                         const spi_placement *placements, spi_skeleton *skeleton,
                         spi_error *error) {
    skeleton->boxes = spi_allocate_zeroed(NULL, skeleton->bone_count, sizeof *skeleton->boxes);
    if (!skeleton->boxes) {
        return spi_fail(error, "there is no memory for the skeleton");
    }
    for (int i = 0; i < scene->node_count; i++) {
        int bone = bones->carriers[i];
        if (!scene->nodes[i].has_box || bone == SPI_CLIP_NO_PARENT) {
            continue;
        }
        for (int corner = 0; corner < CORNER_COUNT; corner++) {
            vec3s point;
            if (find_corner(&scene->nodes[i], &placements[i], &placements[bones->nodes[bone]],
                            corner, &point)) {
                spi_bone_box_take_in(&skeleton->boxes[bone], point.raw);
            }
        }
    }
    return true;
}
