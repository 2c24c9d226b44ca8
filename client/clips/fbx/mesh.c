#include "client/clips/fbx/mesh.h"

#include <float.h>
#include <math.h>

#include "client/clips/fbx/array.h"
#include "client/clips/fbx/properties.h"
#include "client/clips/fbx/rotation.h"

typedef struct box {
    double corners[2][3]; /* the least and the greatest */
    bool is_filled;
} box;

void spi_fbx_read_geometric(const spi_fbx_record *record, spi_fbx_geometric *geometric) {
    spi_fbx_read_property(record, "GeometricTranslation", geometric->translation, 3);
    spi_fbx_read_property(record, "GeometricRotation", geometric->rotation, 3);
    spi_fbx_read_property(record, "GeometricScaling", geometric->scaling, 3);
}

/* Leaves out a point that floats cannot hold. */
static void enclose(box *around, const double point[3]) {
    if (!(fabs(point[0]) + fabs(point[1]) + fabs(point[2]) <= FLT_MAX)) {
        return;
    }
    for (int i = 0; i < 3; i++) {
        around->corners[0][i] =
            around->is_filled ? fmin(around->corners[0][i], point[i]) : point[i];
        around->corners[1][i] =
            around->is_filled ? fmax(around->corners[1][i], point[i]) : point[i];
    }
    around->is_filled = true;
}

/* That of a skinned mesh is empty. Returns NULL on failure. */
static const box *box_of(spi_fbx_reader *reader, spi_fbx_object *geometry) {
    if (geometry->made) {
        return geometry->made;
    }
    box *around = geometry->made = spi_fbx_borrow(reader, 1, sizeof *around);
    if (!around || spi_fbx_leads_to(geometry->parts, SPI_FBX_DEFORMER, "Skin")) {
        return around;
    }
    spi_fbx_array vertices;
    bool read = spi_fbx_read_array(&reader->document, geometry->record, "Vertices", &vertices,
                                   reader->error);
    for (size_t i = 0; read && i + 3 <= vertices.count; i += 3) {
        enclose(around, &vertices.numbers[i]);
    }
    spi_fbx_array_free(&vertices);
    return read ? around : NULL;
}

static void enclose_moved(box *around, const box *inner, const spi_fbx_geometric *by) {
    double axes[3][3];
    spi_turn_axes(spi_fbx_turn_of(by->rotation, SPI_FBX_XYZ), axes);
    for (int corner = 0; inner->is_filled && corner < 8; corner++) {
        double point[3] = {by->translation[0], by->translation[1], by->translation[2]};
        for (int axis = 0; axis < 3; axis++) {
            double reach = inner->corners[corner >> axis & 1][axis] * by->scaling[axis];
            for (int i = 0; i < 3; i++) {
                point[i] += axes[axis][i] * reach;
            }
        }
        enclose(around, point);
    }
}

bool spi_fbx_read_mesh(spi_fbx_reader *reader, const spi_fbx_object *model,
                       const spi_fbx_geometric *geometric, spi_node *node) {
    box whole = {0};
    for (const spi_fbx_link *link = model->parts; link; link = link->next) {
        if (!spi_fbx_is_a(link->other, SPI_FBX_GEOMETRY, "Mesh")) {
            continue;
        }
        const box *part = box_of(reader, link->other);
        if (!part) {
            return false;
        }
        node->has_mesh = true;
        enclose_moved(&whole, part, geometric);
    }
    node->has_box = whole.is_filled;
    for (int i = 0; i < 3; i++) {
        node->box[0][i] = (float)whole.corners[0][i];
        node->box[1][i] = (float)whole.corners[1][i];
    }
    return true;
}
