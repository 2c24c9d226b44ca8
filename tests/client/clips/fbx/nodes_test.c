#include <math.h>

#include "client/clips/fbx/rotation.h"
#include "tests/client/clips/fbx/scenes.h"

/* clang-format off */
/* An arm with these properties, and a hand at (1, 2, 3) from it. */
#define ARM(head, list) \
    FBX(head, BONE(1, "Arm", list) BONE(2, "Hand", P("Lcl Translation", 1, 2, 3)), OO(1, 0) OO(2, 1))
#define ORDERED(order) ARM("", P("Lcl Rotation", 90, 90, 90) P("RotationOrder", order))
#define PRE P("PreRotation", 0, 0, 90)
/* A body stretched along x, an arm turned from x to y, and a hand along the arm. */
#define INHERITING(type) \
    FBX("", BONE(1, "Body", P("Lcl Scaling", 2, 3, 1)) \
            BONE(2, "Arm", P("Lcl Translation", 1, 0, 0) P("Lcl Rotation", 0, 0, 90) \
                           P("InheritType", type)) \
            BONE(3, "Hand", P("Lcl Translation", 1, 0, 0)), \
        OO(1, 0) OO(2, 1) OO(3, 2))

static const struct {
    const char *file;
    double hand[3];
} chains[] = {
    {ARM("", P("Lcl Translation", 10, 0.5, -1e1)), {11, 2.5, -7}},
    {ORDERED(0), {3, 2, -1}},
    {ORDERED(1), {2, 1, -3}},
    {ORDERED(2), {-2, 1, 3}},
    {ORDERED(3), {-1, 3, 2}},
    {ORDERED(4), {1, -3, 2}},
    {ORDERED(5), {3, -2, 1}},
    {ARM("", PRE P("Lcl Rotation", 90, 0, 0)), {3, 1, 2}},
    {ARM("", P("PostRotation", 0, 0, 90) P("Lcl Rotation", 90, 0, 0)), {2, -3, -1}},
    {ARM("", P("RotationPivot", 1, 0, 0) P("RotationOffset", 0, 0, 5) P("Lcl Rotation", 0, 0, 90)),
     {-1, 0, 8}},
    {ARM("", PRE P("ScalingPivot", 1, 1, 1) P("ScalingOffset", 5, 0, 0) P("Lcl Scaling", 2, 2, 2)),
     {-3, 6, 5}},
    {ARM("", P("GeometricTranslation", 9, 9, 9)), {1, 2, 3}},
    {ARM("", PRE P("RotationSpaceForLimitOnly", 1)), {1, 2, 3}},
    {ARM(TEMPLATE("Model", P("RotationActive", 0)), PRE), {1, 2, 3}},
    {ARM(TEMPLATE("Model", P("RotationActive", 0)), PRE P("RotationActive", 1)), {-2, 1, 3}},
    {ARM(TEMPLATE("Model", P("Lcl Translation", 7, 0, 0)), ""), {8, 2, 3}},
    {INHERITING(0), {2, 2, 0}},
    {INHERITING(1), {2, 3, 0}},
    {INHERITING(2), {2, 1, 0}},
};

static const char family[] = FBX(
    "",
    BONE(1, "Arm", "") BONE(2, "Arm", "") BONE(3, "", "") BONE(4, "rig:Hips", "")
    BONE(5, "Loose", "") BONE(6, "Circle", ""),
    OO(4, 0) OO(2, 4) OO(1, 4) OO(3, 2) OO(3, 1) OP(5, 1, "LookAtProperty") OO(6, 6));

static const char armed[] = FBX(
    "GlobalSettings: {\n" PROPERTIES(P("UpAxis", 2) P("UnitScaleFactor", 2.54)) "}\n",
    OBJECT("Model", 1, "Sword", "Mesh",
           PROPERTIES(P("GeometricTranslation", 0, 0, 10) P("GeometricRotation", 0, 0, 90)
                      P("GeometricScaling", 2, 1, 1)))
    OBJECT("Model", 2, "Body", "Mesh", "")
    OBJECT("Model", 3, "Hips", "Null", "")
    OBJECT("Geometry", 11, "", "Mesh", ARRAY("Vertices", 6, "0,-1,0,\n4,1,0.5"))
    OBJECT("Geometry", 12, "", "Mesh", "Vertices: \"never read\"\n")
    OBJECT("Deformer", 13, "", "Skin", "")
    OBJECT("Deformer", 14, "", "Cluster", "")
    OBJECT("Video", 15, "", "Clip", "Content: ,\n\"AAAA\",\n\"}{;\"\nShading: Y\n"),
    OO(1, 0) OO(2, 0) OO(3, 0) OO(11, 1) OO(12, 2) OO(13, 12) OO(14, 13) OO(3, 14));
/* clang-format on */

TEST_EACH(a_node_is_placed_by_its_whole_chain, SPI_COUNT(chains)) {
    assert_tip(chains[_i].file, SPI_SCENE_AT_REST, 0, chains[_i].hand);
}

TEST(a_placement_has_scaled_axes_and_a_turn_without_scale) {
    spi_scene *scene = read_fbx(INHERITING(1), FBX_ASCII);
    spi_placement hand = tip_at(scene, SPI_SCENE_AT_REST, 0);
    assert_vector(hand.axes[0], (double[]){0, 3, 0});
    assert_vector(hand.axes[1], (double[]){-2, 0, 0});
    assert_vector(hand.turn, (double[]){0, 0, M_SQRT1_2});
    assert_near(hand.turn[3], M_SQRT1_2, 1e-9);
    scene->close(scene);
}

TEST_EACH(angles_come_back_from_a_turn_even_in_gimbal_lock, SPI_FBX_ORDER_COUNT) {
    static const double angles[][3] = {{10, -50, 70}, {90, 20, 30}, {20, -90, 30}, {20, 30, 90}};
    spi_fbx_order order = (spi_fbx_order)_i;
    for (size_t i = 0; i < SPI_COUNT(angles); i++) {
        spi_turn turn = spi_fbx_turn_of(angles[i], order);
        double found[3];
        spi_fbx_angles_of(turn, order, found);
        spi_turn miss = spi_turn_compose(spi_fbx_inverse(turn), spi_fbx_turn_of(found, order));
        assert_vector(miss.v, (double[]){0, 0, 0});
    }
}

TEST_EACH(nodes_come_depth_first_as_connected_and_named_as_in_the_file, FBX_FORM_COUNT) {
    static const spi_node wanted[] = {
        {"rig:Hips", -1}, {"Arm", 0}, {"", 1}, {"Arm", 0}, {"Loose", -1},
    };
    spi_scene *scene = read_fbx(family, (fbx_form)_i);
    ck_assert_int_eq(scene->node_count, (int)SPI_COUNT(wanted));
    for (int i = 0; i < scene->node_count; i++) {
        ck_assert_str_eq(scene->nodes[i].name, wanted[i].name);
        ck_assert_int_eq(scene->nodes[i].parent, wanted[i].parent);
        ck_assert(scene->nodes[i].is_joint && !scene->nodes[i].is_animated);
    }
    scene->close(scene);
}

TEST_EACH(only_an_unskinned_mesh_is_read_for_its_box, FBX_FORM_COUNT) {
    spi_scene *scene = read_fbx(armed, (fbx_form)_i);
    const spi_node *sword = &scene->nodes[0];
    const float(*box)[3] = sword->box;
    ck_assert(sword->has_mesh && sword->has_box && !sword->is_joint);
    assert_vector((double[]){box[0][0], box[0][1], box[0][2]}, (double[]){-1, 0, 10});
    assert_vector((double[]){box[1][0], box[1][1], box[1][2]}, (double[]){1, 8, 10.5});
    ck_assert(scene->nodes[1].has_mesh && !scene->nodes[1].has_box);
    ck_assert(scene->nodes[2].is_joint && !scene->nodes[2].has_mesh);
    scene->close(scene);
}

TEST_EACH(axes_and_units_are_declared, FBX_FORM_COUNT) {
    spi_scene *scene = read_fbx(armed, (fbx_form)_i);
    ck_assert(scene->body.has_up && scene->body.up == 2);
    assert_near(scene->body.meters_per_unit, 0.0254, 1e-7);
    scene->close(scene);
}
