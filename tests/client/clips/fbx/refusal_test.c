#include <stdlib.h>

#include "client/clips/fbx/bounds.h"
#include "client/clips/scene_clips.h"
#include "tests/client/clips/fbx/scenes.h"

/* clang-format off */
#define WITH_CURVE(body) \
    FBX("", BONE(1, "Hips", "") STACK(10, "Walk", "") LAYER(11, "") CURVE_NODE(12, "") \
            OBJECT("AnimationCurve", 13, "", "", body), \
        OO(1, 0) OO(11, 10) OO(12, 11) OP(12, 1, "Lcl Translation") OP(13, 12, "d|X"))
#define TWO_VALUES ARRAY("KeyValueFloat", 2, "0,1")

static const char sound[] = WITH_CURVE(ARRAY("KeyTime", 2, "0," S1) TWO_VALUES);

static const struct {
    const char *file;
    const char *cause;
} faults[] = {
    {"; FBX 6.1.0 project file\n{", "old FBX, of version 6100; export it as FBX 2011 or later"},
    {"FBXHeaderExtension: {\nFBXVersion: 6100\n}\n", "old FBX, of version 6100"},
    {"FBXHeaderExtension: {\nFBXVersion: 8000\n}\n", "too new"},
    {"; FBX 7.4.0\n", "lacks its objects"},
    {"Objects: {\n}\n}\n", "line 3, where a name and a colon are due"},
    {"Objects: {\nModel: 1, \"Hips\n", "line 2, where a string does not end"},
    {"Objects: {\n", "a closing brace is due"},
    {"Vertices: *x {}", "an array has no count"},
    {"Vertices: *1 { a: 1", "an array lacks a brace"},
    {WITH_CURVE(ARRAY("KeyTime", 3, "0,1")), "array of KeyTime in the FBX is damaged"},
    {WITH_CURVE(ARRAY("KeyTime", 1, "0,1")), "array of KeyTime in the FBX is damaged"},
    {WITH_CURVE(ARRAY("KeyTime", 2, "0,one")), "array of KeyTime in the FBX is damaged"},
    {WITH_CURVE(ARRAY("KeyTime", 30000000, "0")), "array of KeyTime in the FBX is damaged"},
    {WITH_CURVE(ARRAY("KeyTime", 40000000, "0")), "limit of 33554432 numbers"},
    {WITH_CURVE(ARRAY("KeyTime", 1, "0") TWO_VALUES), "1 times but 2 values"},
    {WITH_CURVE(ARRAY("KeyTime", 2, "1,0") TWO_VALUES), "out of order"},
    {WITH_CURVE(ARRAY("KeyTime", 2, "0,1.#INF") TWO_VALUES), "not finite"},
};

/* Each file is its start, its middle so many times, and its end. */
static const struct {
    const char *start;
    const char *middle;
    int times;
    const char *end;
    const char *cause;
} excesses[] = {
    {"", "A: {", SPI_FBX_MAX_DEPTH + 1, "", "limit of 32 nested records"},
    {"Connections: {}\nObjects: {", "Model: 1\n", SPI_SCENE_MAX_NODES + 1, "}", "16384 nodes"},
    {"Connections: {}\nObjects: {", "AnimationStack: 1\n", SPI_SCENE_MAX_TAKES + 1, "}",
     "4096 takes"},
    {"Objects: {" STACK(1, "", "") LAYER(2, "") "}\nConnections: {", OO(2, 1),
     SPI_FBX_MAX_LAYERS + 1, "}", "256 layers"},
    {"Objects: {" STACK(1, "", "") LAYER(2, "") CURVE_NODE(3, "") "}\nConnections: {" OO(2, 1),
     OO(3, 2), 2000, "}", "2097152 connections"},
};
/* clang-format on */

static void assert_refused(const void *bytes, size_t size, const char *cause) {
    uint8_t *exact = spi_allocate(NULL, size);
    ck_assert_ptr_nonnull(exact);
    spi_error error = {""};
    ck_assert_ptr_null(spi_fbx_read(memcpy(exact, bytes, size), size, &error));
    assert_contains(error.message, cause);
    free(exact);
}

static void append(spi_buffer *file, const char *text, int times) {
    for (int i = 0; i < times; i++) {
        ck_assert(spi_buffer_append(file, text, strlen(text)));
    }
}

TEST_EACH(a_broken_file_is_refused_with_the_cause, SPI_COUNT(faults)) {
    assert_refused(faults[_i].file, strlen(faults[_i].file), faults[_i].cause);
}

TEST_EACH(a_file_past_a_limit_is_told_which, SPI_COUNT(excesses)) {
    spi_buffer file = {0};
    append(&file, excesses[_i].start, 1);
    append(&file, excesses[_i].middle, excesses[_i].times);
    append(&file, excesses[_i].end, 1);
    assert_refused(file.bytes, file.size, excesses[_i].cause);
    spi_buffer_free(&file);
}

TEST_EACH(a_file_that_is_cut_anywhere_is_refused, FBX_FORM_COUNT) {
    spi_buffer file = write_fbx(sound, (fbx_form)_i);
    for (size_t size = 0; size < file.size - strlen("\r\n"); size++) {
        assert_refused(file.bytes, size, "cut off");
    }
    spi_buffer_free(&file);
}

TEST(a_binary_header_that_we_cannot_follow_is_explained) {
    spi_buffer file = write_fbx(sound, FBX_BINARY);
    file.bytes[23] = 6100 & 0xFF;
    file.bytes[24] = 6100 >> 8;
    assert_refused(file.bytes, file.size, "old FBX, of version 6100");
    file.bytes[22] = 1;
    assert_refused(file.bytes, file.size, "big-endian");
    file.bytes[22] = ' ';
    assert_refused(file.bytes, file.size, "damaged or cut off at byte 22");
    spi_buffer_free(&file);
}

TEST_EACH(a_binary_array_must_hold_just_its_count, 4) {
    spi_buffer file = write_fbx(sound, _i < 2 ? FBX_BINARY : FBX_WIDE_BINARY);
    uint8_t *array = memmem(file.bytes, file.size, "KeyTimel", strlen("KeyTimel"));
    ck_assert_ptr_nonnull(array);
    array[strlen("KeyTimel")] = _i % 2 ? 1 : 3;
    assert_refused(file.bytes, file.size, "array of KeyTime in the FBX is damaged");
    spi_buffer_free(&file);
}

TEST(a_file_may_have_as_many_nodes_as_the_limit) {
    spi_buffer file = {0};
    append(&file, "Connections: {}\nObjects: {", 1);
    append(&file, "Model: 1, \"Model::Arm\"\n", SPI_SCENE_MAX_NODES);
    append(&file, "}", 1);
    spi_scene *scene = spi_fbx_read(file.bytes, file.size, NULL);
    ck_assert_ptr_nonnull(scene);
    ck_assert_int_eq(scene->node_count, SPI_SCENE_MAX_NODES);
    scene->close(scene);
    spi_buffer_free(&file);
}

/* clang-format off */
#define FOUR(text) text text text text
static const char layered_for_hours[] =
    FBX("", BONE(1, "Hips", "") STACK(2, "", "") LAYER(3, "") CURVE_NODE(4, "")
            CURVE(5, 2, "0," S100 "00", "0,1", ""),
        OO(1, 0) FOUR(FOUR(FOUR(OO(3, 2)))) OO(4, 3) OP(4, 1, "Lcl Rotation") OP(5, 4, "d|X"));
/* clang-format on */

TEST(layers_that_would_take_too_long_to_blend_are_refused) {
    spi_scene *scene = read_fbx(layered_for_hours, FBX_ASCII);
    spi_clip clip = {0};
    spi_error error;
    ck_assert(!spi_scene_sample(scene, SPI_SCENE_FBX, &clip, &error));
    ck_assert_ptr_nonnull(strstr(error.message, "limit of 67108864 blends"));
    scene->close(scene);
}
