#include <math.h>

#include "tests/client/clips/fbx/scenes.h"

/* clang-format off */
/* A bone that rests at (5, 6, 7), with a take whose curve 13 moves x. Its curve node sets y. */
#define MOVING(head, range, curve) \
    FBX(head, BONE(1, "Hips", P("Lcl Translation", 5, 6, 7)) STACK(9, "Empty", "") \
              STACK(10, "Walk", range) LAYER(11, "") CURVE_NODE(12, P("d|Y", 1)) "" curve, \
        OO(1, 0) OO(11, 10) OO(12, 11) OP(12, 1, "Lcl Translation") OP(13, 12, "d|X"))
/* 0 at 0 s, 4 at 1 s and 6 at 3 s. */
#define KEYED(rest) MOVING("", "", CURVE(13, 3, "0," S1 "," S3, "0,4,6", rest))
#define AFTER(letter, times) "Post-Extrapolation: {\nType: " letter "\nRepetition: " times "\n}\n"
#define SLOPES_8_AND_0 "1090519040,0,"
#define BITS_HALF "1056964608"
#define BITS_100 "1120403456"
#define BITS_600 "1142292480"

static const struct {
    const char *file;
    double time;
    double x;
} curves[] = {
    {KEYED(""), 0.25, 1},
    {KEYED(SHAPE("4", "0,0,0,0")), 2, 5},
    {KEYED(SHAPE("4", "0,0,0,0")), 9, 6},
    {KEYED(SHAPE("2", "0,0,0,0")), 0.99, 0},   /* constant */
    {KEYED(SHAPE("2", "0,0,0,0")), 1, 4},
    {KEYED(SHAPE("258", "0,0,0,0")), 0.01, 4}, /* constant, at the next key's value */
    {KEYED(SHAPE("1032", SLOPES_8_AND_0 "0,0")), 0.5, 3},
    /* Weights of 1 and 0 make the handles (1, 8) and (1, 4), and halfway is (0.875, 5). */
    {KEYED(SHAPE("50332680", SLOPES_8_AND_0 "9999,0")), 0.875, 5},
    {KEYED(SHAPE("264", "0,0,0,0")), 0.5, 2.1875}, /* automatic: slopes 4 and 2.5 */
    {KEYED(SHAPE("8456", "0,0,0,0")), 0.5, 2.25},  /* independent of time: 4 and 2 */
    {KEYED(SHAPE("24840", "0,0,0,0")), 0.5, 1.75}, /* and without overshoot: 0 and 2 */
    {KEYED(SHAPE("520", "1065353216,0,0,0")), 0.25, 0.625}, /* TCB at full tension: flat */
    {KEYED(SHAPE("520", "0,0," BITS_HALF ",0")), 0.5, 1.84375}, /* with a bias: 2 and 3.25 */
    {KEYED(SHAPE("520", "0," BITS_HALF ",0,0")), 2, 5.6875},    /* with continuity: 3.25 and 0.5 */
    {KEYED(SHAPE("264", BITS_100 ",0,0,0")), 2, 5},             /* automatic, biased: 1 and 1 */
    {KEYED(SHAPE("264", "0," BITS_100 ",0,0")), 0.5, 2},        /* 4 and 4 */
    {KEYED(SHAPE("264", BITS_600 ",0,0,0")), 0.5, 7.1875},      /* 44 and 2.5 */
    {KEYED(SHAPE("16648", BITS_600 ",0,0,0")), 2, 5},           /* without overshoot: 0 and 0 */
    {KEYED(SHAPE("8456", BITS_100 ",0,0,0")), 2, 5.25},         /* independent of time: 2 and 1 */
    {KEYED(AFTER("R", "-1")), 3.5, 2},
    {KEYED(AFTER("R", "-1")), 6, 0},
    {KEYED(AFTER("R", "1")), 6.5, 6},
    {KEYED(AFTER("R", "0")), 3.5, 6},
    {KEYED(AFTER("M", "-1")), 4, 5},
    {KEYED(AFTER("A", "-1")), 7, 16},
    {KEYED(AFTER("K", "-1")), 5, 8},
    {KEYED("Pre-Extrapolation: {\nType: R\n}\n"), -1, 5},
    {MOVING("FBXHeaderExtension: {\nOtherFlags: {\nTCDefinition: 0\n}\n}\n", "",
            CURVE(13, 2, "0,141120000", "0,4", "")), 0.5, 2},
};

#define RANGE(kind, start, stop) \
    "P: \"" kind "Start\",\"\",\"\",\"\"," start "\nP: \"" kind "Stop\",\"\",\"\",\"\"," stop "\n"
#define TIMED(range, times) MOVING("", range, CURVE(13, 2, times, "0,4", ""))
#define LISTED(name, times) "Takes: {\nTake: \"" name "\" {\nLocalTime: " times "\n}\n}\n"

static const struct {
    const char *file;
    double first;
    double last;
    double x_at_0;
    double overrun;
} spans[] = {
    {TIMED(RANGE("Local", S1, S3), "0," S2), 0, 2, 2, 1},
    {TIMED(RANGE("Reference", S1, S3), "0," S2), 0, 2, 2, 1},
    {TIMED(RANGE("Local", "0", S3), S1 "," S2), 1, 3, 0, 1},
    {TIMED("", "0," S2) LISTED("Walk", S1 "," S3), 0, 2, 2, 1},
    {TIMED("", "0," S2) LISTED("Empty", S1 "," S3), 0, 2, 0},
    {TIMED(RANGE("Local", "0", S1), "0," S2) LISTED("Walk", S1 "," S3), 0, 1, 0},
    {TIMED("", S1 "," S3), 1, 3, 0},
    {TIMED("", "-" S1 "," S1), 0, 2, 0},
    {TIMED(RANGE("Local", "0", S1), S2 "," S3), 2, 3, 0},
    {TIMED(RANGE("Local", S2, S3), "0," S1), 0, 1, 0},
    {MOVING("", RANGE("Local", S2, S3), CURVE(13, 2, "0," S1, "0,4", AFTER("A", "-1"))), 0, 1, 8},
    {TIMED(RANGE("Local", "-" S100, "0"), S1 "," S2), 0, 1, 0},
};

/* Two layers move one property of an arm, whose hand is at (1, 0, 0) from it. The base has a key
 * for x, and the upper one a value for z or x. Curve node 30 can fade the upper one in. */
#define LAYERED(property, base_x, settings, upper, more) \
    FBX("", BONE(1, "Arm", "") BONE(2, "Hand", P("Lcl Translation", 1, 0, 0)) STACK(10, "Walk", "") \
            LAYER(11, "") CURVE_NODE(12, "") CURVE(13, 1, "0", base_x, "") \
            LAYER(21, settings) CURVE_NODE(22, upper) \
            CURVE_NODE(30, "") CURVE(31, 2, "0," S2, "0,100", ""), \
        OO(1, 0) OO(2, 1) OO(11, 10) OO(21, 10) OO(12, 11) OO(22, 21) OP(13, 12, "d|X") \
        OP(12, 1, property) OP(22, 1, property) OP(31, 30, "d|Weight") "" more)
#define SHIFTED(settings, more) LAYERED("Lcl Translation", "10", settings, P("d|X", 4), more)
#define TURNED(settings) LAYERED("Lcl Rotation", "90", settings, P("d|Z", 90), "")
#define SCALED(settings) LAYERED("Lcl Scaling", "9", settings, P("d|X", 4), "")
#define HALF P("Weight", 50)

static const struct {
    const char *file;
    double hand[3];
} blends[] = {
    {SHIFTED("", ""), {15, 0, 0}},
    {SHIFTED("", OO(22, 21)), {15, 0, 0}},
    {SHIFTED(HALF, ""), {13, 0, 0}},
    {SHIFTED(P("Mute", 1), ""), {11, 0, 0}},
    {SHIFTED(P("BlendMode", 1), ""), {5, 0, 0}},
    {SHIFTED(P("BlendMode", 2) HALF, ""), {8, 0, 0}},
    {SHIFTED("", OO(30, 21) OP(30, 21, "Weight")), {12, 0, 0}},
    {TURNED(""), {0, 0, 1}},
    {TURNED(HALF), {M_SQRT1_2, 0, M_SQRT1_2}},
    {TURNED(P("RotationAccumulationMode", 1)), {0, 1, 0}},
    {TURNED(P("BlendMode", 2) HALF), {M_SQRT1_2, M_SQRT1_2, 0}},
    {SCALED(""), {36, 0, 0}},
    {SCALED(HALF), {18, 0, 0}},
    {SCALED(P("ScaleAccumulationMode", 1)), {13, 0, 0}},
    {SCALED(P("BlendMode", 2) HALF), {6, 0, 0}},
};
/* clang-format on */

TEST_EACH(a_curve_goes_between_and_past_its_keys_as_they_say, SPI_COUNT(curves)) {
    assert_tip(curves[_i].file, 0, curves[_i].time, (double[]){curves[_i].x, 1, 7});
}

TEST_EACH(a_take_plays_its_range_or_else_its_keys, SPI_COUNT(spans)) {
    spi_scene *scene = read_fbx(spans[_i].file, FBX_WIDE_BINARY);
    assert_near(tip_at(scene, 0, 0).position[0], spans[_i].x_at_0, 1e-6);
    assert_near(scene->takes[0].first, spans[_i].first, 1e-9);
    assert_near(scene->takes[0].last, spans[_i].last, 1e-9);
    assert_near(scene->takes[0].overrun, spans[_i].overrun, 1e-9);
    scene->close(scene);
}

TEST_EACH(layers_blend_by_their_modes_and_weights, SPI_COUNT(blends)) {
    assert_tip(blends[_i].file, 0, 0.5, blends[_i].hand);
}

TEST_EACH(only_a_take_with_keys_is_listed_and_it_leaves_the_rest_pose, FBX_FORM_COUNT) {
    spi_scene *scene = read_fbx(KEYED(""), (fbx_form)_i);
    ck_assert_int_eq(scene->take_count, 1);
    ck_assert_str_eq(scene->takes[0].name, "Walk");
    ck_assert_uint_eq(scene->takes[0].key_time_count, 3);
    assert_vector(scene->takes[0].key_times, (double[]){0, 1, 3});
    ck_assert(scene->nodes[0].is_animated);
    assert_near(tip_at(scene, 0, 1).position[0], 4, 1e-6);
    assert_near(tip_at(scene, SPI_SCENE_AT_REST, 1).position[0], 5, 1e-6);
    scene->close(scene);
}
