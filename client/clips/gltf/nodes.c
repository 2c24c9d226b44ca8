/* What a glTF says of each node: its name, its transform, its mesh's box, and whether it is a
 * joint. */
#include <float.h>
#include <math.h>
#include <string.h>

#include "client/clips/gltf/gltf.h"

typedef struct mesh_box {
    bool known;
    float corners[2][3];
} mesh_box;

/* Leaves `numbers` as they are if the node lacks `key`. */
static bool read_numbers(const json_t *node, const char *key, double *numbers, size_t count,
                         spi_error *error) {
    const json_t *list = json_object_get(node, key);
    return !list || spi_gltf_numbers(list, numbers, count) ||
           spi_fail(error, "its %s is not %zu numbers; export the file again", key, count);
}

static bool read_transform(const json_t *node, spi_gltf_transform *rest, spi_error *error) {
    if (json_object_get(node, "matrix")) {
        double matrix[16] = {0};
        bool read = read_numbers(node, "matrix", matrix, SPI_COUNT(matrix), error);
        *rest = spi_gltf_transform_of_matrix(matrix);
        return read;
    }
    *rest = (spi_gltf_transform){.placement.turn = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    bool read = read_numbers(node, "translation", rest->placement.position, 3, error) &&
                read_numbers(node, "rotation", rest->placement.turn, 4, error) &&
                read_numbers(node, "scale", rest->scale, 3, error);
    spi_gltf_transform_settle(rest);
    return read;
}

static float narrowed(double number) {
    return (float)fmax(-FLT_MAX, fmin(number, FLT_MAX));
}

/* Compressed or not, a mesh states the bounds of its positions. */
static mesh_box box_of(const spi_gltf_document *document, const json_t *mesh) {
    mesh_box box = {.corners = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}}};
    const json_t *primitives = json_object_get(mesh, "primitives");
    for (size_t i = 0; i < json_array_size(primitives); i++) {
        const json_t *attributes = json_object_get(json_array_get(primitives, i), "attributes");
        const json_t *positions =
            spi_gltf_follow(spi_gltf_list(document, "accessors"), attributes, "POSITION");
        double corners[2][3];
        if (!spi_gltf_bounds(positions, corners)) {
            continue;
        }
        box.known = true;
        for (int axis = 0; axis < 3; axis++) {
            box.corners[0][axis] = fminf(box.corners[0][axis], narrowed(corners[0][axis]));
            box.corners[1][axis] = fmaxf(box.corners[1][axis], narrowed(corners[1][axis]));
        }
    }
    return box;
}

static bool add_meshes(spi_gltf *gltf, const spi_gltf_document *document, spi_error *error) {
    const json_t *meshes = spi_gltf_list(document, "meshes");
    mesh_box *boxes = spi_allocate_zeroed(NULL, json_array_size(meshes), sizeof *boxes);
    if (!boxes) {
        return spi_fail(error, "there is no memory for the meshes");
    }
    for (size_t i = 0; i < json_array_size(meshes); i++) {
        boxes[i] = box_of(document, json_array_get(meshes, i));
    }
    for (int i = 0; i < gltf->node_count; i++) {
        const json_t *source = json_array_get(spi_gltf_list(document, "nodes"), (size_t)i);
        size_t mesh = spi_gltf_size(source, "mesh", SPI_GLTF_INVALID);
        spi_node *node = &gltf->nodes[gltf->places[i]];
        node->has_mesh = mesh < json_array_size(meshes);
        node->has_box = node->has_mesh && boxes[mesh].known && !json_object_get(source, "skin");
        if (node->has_box) {
            memcpy(node->box, boxes[mesh].corners, sizeof node->box);
        }
    }
    spi_release(NULL, boxes);
    return true;
}

static bool mark_joints(spi_gltf *gltf, const json_t *skins, spi_error *error) {
    for (size_t skin = 0; skin < json_array_size(skins); skin++) {
        const json_t *joints = json_object_get(json_array_get(skins, skin), "joints");
        for (size_t i = 0; i < json_array_size(joints); i++) {
            size_t joint = spi_gltf_whole(json_array_get(joints, i));
            if (joint >= (size_t)gltf->node_count) {
                return spi_fail(error, "a joint of skins[%zu] is not there; export the file again",
                                skin);
            }
            gltf->nodes[gltf->places[joint]].is_joint = true;
        }
    }
    return true;
}

bool spi_gltf_describe_nodes(spi_gltf *gltf, const spi_gltf_document *document, spi_error *error) {
    gltf->rest = spi_allocate_zeroed(NULL, (size_t)gltf->node_count, sizeof *gltf->rest);
    for (int i = 0; i < gltf->node_count; i++) {
        const json_t *source = json_array_get(spi_gltf_list(document, "nodes"), (size_t)i);
        int place = gltf->places[i];
        gltf->nodes[place].name = spi_gltf_keep_name(gltf, source);
        if (!gltf->rest || !gltf->nodes[place].name) {
            return spi_fail(error, "there is no memory for the nodes");
        }
        if (!read_transform(source, &gltf->rest[place], error)) {
            spi_error_locate(error, "nodes[%d]", i);
            return false;
        }
    }
    return add_meshes(gltf, document, error) &&
           mark_joints(gltf, spi_gltf_list(document, "skins"), error);
}
