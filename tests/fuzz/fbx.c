/* An FBX gives a sound tree, and takes that can be posed with turns of unit length; or a cause. */
#include <math.h>
#include <string.h>

#include "client/clips/fbx/bounds.h"
#include "client/clips/scene.h"
#include "tests/client/clips/fbx/writer.h"
#include "tests/fuzz/require.h"
#include "tests/fuzz/target.h"

static void check_node(const spi_node *node, int index) {
    REQUIRE(strlen(node->name) <= SPI_FBX_MAX_NAME_SIZE);
    REQUIRE(node->parent >= SPI_SCENE_NO_PARENT && node->parent < index);
    for (int i = 0; node->has_box && i < 3; i++) {
        REQUIRE(node->has_mesh && isfinite(node->box[0][i]) && isfinite(node->box[1][i]));
        REQUIRE(node->box[0][i] <= node->box[1][i]);
    }
}

static void check_pose(const spi_scene *scene, int take, double time) {
    spi_placement *placements = spi_allocate(NULL, (size_t)scene->node_count * sizeof *placements);
    REQUIRE(placements);
    scene->pose(scene, take, time, placements);
    for (int i = 0; i < scene->node_count; i++) {
        const double *q = placements[i].turn;
        double square = q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3];
        REQUIRE(isnan(square) || fabs(square - 1) < 1e-6);
    }
    spi_release(NULL, placements);
}

static void check_take(const spi_scene *scene, int index) {
    const spi_take *take = &scene->takes[index];
    REQUIRE(take->name && take->first >= 0 && take->first <= take->last && isfinite(take->last));
    for (size_t i = 0; i < take->key_time_count; i++) {
        REQUIRE(take->key_times[i] >= 0 && take->key_times[i] <= take->last);
    }
    for (int step = -1; step <= 6; step++) {
        check_pose(scene, index, take->last * step / 5);
    }
}

static bool run(const uint8_t *bytes, size_t size) {
    spi_error error = {""};
    spi_scene *scene = spi_fbx_read(bytes, size, &error);
    if (!scene) {
        return refused_clearly(&error);
    }
    REQUIRE(scene->body.up >= 0 && scene->body.up < 3 && isfinite(scene->body.meters_per_unit));
    for (int i = 0; i < scene->node_count; i++) {
        check_node(&scene->nodes[i], i);
    }
    check_pose(scene, SPI_SCENE_AT_REST, 0);
    for (int i = 0; i < scene->take_count; i++) {
        check_take(scene, i);
    }
    scene->close(scene);
    return true;
}

/* clang-format off */
static const char seed[] = FBX(
    "GlobalSettings: {\n" PROPERTIES(P("UpAxis", 2) P("UnitScaleFactor", 2.54)) "}\n"
    TEMPLATE("Model", P("InheritType", 0)),
    BONE(1, "Arm", P("PreRotation", 0, 9, 90) P("RotationOrder", 3) P("RotationPivot", 1, 2, 3))
    OBJECT("Model", 2, "Arm", "Mesh", PROPERTIES(P("InheritType", 2) P("GeometricScaling", 2, 1, 1)))
    OBJECT("Geometry", 3, "", "Mesh", ARRAY("Vertices", 6, "0,-1,0,4,1,0.5"))
    OBJECT("Deformer", 4, "", "Skin", "")
    STACK(5, "Walk", P("LocalStart", 1) P("LocalStop", 138558474000))
    LAYER(6, "") LAYER(7, P("BlendMode", 2) P("Weight", 50) P("Mute", 0))
    CURVE_NODE(8, P("d|Y", 1)) CURVE_NODE(9, "")
    CURVE(10, 3, "0," S1 "," S2, "0,40,6",
          SHAPE("50356488", "1090519040,0,218434821,0")
          "Post-Extrapolation: {\nType: M\nRepetition: 2\n}\n"),
    OO(1, 0) OO(2, 1) OO(3, 2) OO(4, 1) OO(6, 5) OO(7, 5) OO(8, 6) OO(8, 7) OP(9, 7, "Weight")
    OP(8, 1, "Lcl Rotation") OP(8, 2, "Lcl Scaling") OP(10, 8, "d|X") OP(10, 9, "d|Weight"));
/* clang-format on */

static void make_seeds(seed_sink sink) {
    for (fbx_form form = 0; form < FBX_FORM_COUNT; form++) {
        spi_buffer file = write_fbx(seed, form);
        seed_with_buffer(sink, &file);
    }
}

const fuzz_target fuzz_fbx = {"fbx", run, make_seeds};
