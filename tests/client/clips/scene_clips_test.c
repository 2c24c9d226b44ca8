#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "client/clips/clip_file.h"
#include "client/clips/motion/performance.h"
#include "tests/client/clips/bones.h"

/* Accessors, by index: 0, 1 and 2 are times; 3 to 6 are the ways that the hips go; 7 is a turn. */
static const struct {
    float times[2][3];
    float ways[4][9];
    float turn[4];
} keys = {
    .times = {{0, 0.5f, 1}, {0, 1, 0.5f}},
    .ways =
        {
            {0, 1, 0, 1, 1, 0, 1, 1, 0},             /* a dash and a stop */
            {0, 1, 0, 0.5f, 1, 0, 0, 1, 0},          /* a lunge */
            {0, 1, 0, NAN, 1, 0, 0, 1, 0},           /* a bad number */
            {0, 1, 0, 0.4f, 0.5f, 0, 0.8f, 0.1f, 0}, /* a fall */
        },
    .turn = {0, 0, 0.7071f, 0.7071f},
};

/* With ' for ". The armature doubles all sizes, and the last node is a mesh's. */
static const char model[] =
    "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],'nodes':["
    "{'name':'Armature','scale':[2,2,2],'children':[1]},"
    "{'name':'Hips','translation':[0,1,0],'children':[2,3,4,5]},"
    "{'name':'Leg','translation':[0,-1,0]},{'name':'Leg','translation':[0,-1,0.1]},"
    "{'translation':[0,0.72,0]},{'name':'Hand.L','mesh':0,'translation':[0,0,1]}],"
    "'meshes':[{'primitives':[{'attributes':{'POSITION':6}}]}],"
    "'skins':[{'joints':[1,2,3,4]}],'images':[{'uri':'absent.png'}],"
    "'buffers':[{'uri':'the%20keys.bin','byteLength':184}],"
    "'bufferViews':[{'buffer':0,'byteLength':184}],'accessors':["
    "{'bufferView':0,'componentType':5126,'type':'SCALAR','count':3},"
    "{'bufferView':0,'componentType':5126,'type':'SCALAR','count':3,'byteOffset':12},"
    "{'bufferView':0,'componentType':5126,'type':'SCALAR','count':1},"
    "{'bufferView':0,'byteOffset':24,'componentType':5126,'type':'VEC3','count':3},"
    "{'bufferView':0,'byteOffset':60,'componentType':5126,'type':'VEC3','count':3},"
    "{'bufferView':0,'byteOffset':96,'componentType':5126,'type':'VEC3','count':3},"
    "{'bufferView':0,'byteOffset':132,'componentType':5126,'type':'VEC3','count':3,"
    "'min':[0,0.1,0],'max':[0.8,1,0]},"
    "{'bufferView':0,'byteOffset':168,'componentType':5126,'type':'VEC4','count':1}],"
    "'animations':[{'name':'Lie','samplers':[{'input':2,'output':7}],"
    "'channels':[{'sampler':0,'target':{'node':1,'path':'rotation'}}]},"
    "{'name':'Nothing','samplers':[],'channels':[]},"
    "{'name':'Move','samplers':[{'input':0,'output':3}],"
    "'channels':[{'sampler':0,'target':{'node':1,'path':'translation'}}]}]}";

static void write_file(const char *path, const void *bytes, size_t size) {
    FILE *stream = fopen(path, "wbe");
    ck_assert_ptr_nonnull(stream);
    ck_assert_uint_eq(fwrite(bytes, 1, size, stream), size);
    fclose(stream);
}

/* Loads the model with its first `old` replaced, from a folder that has its keys both in it and
 * above it. */
static bool load(const char *old, const char *replacement, spi_clip_set *file, spi_error *error) {
    const char *at = strstr(model, old);
    ck_assert_ptr_nonnull(at);
    char text[sizeof model + 256];
    snprintf(text, sizeof text, "%.*s%s%s", (int)(at - model), model, replacement,
             at + strlen(old));
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    char folder[] = "/tmp/sixphase-import-XXXXXX";
    ck_assert(mkdtemp(folder) && chdir(folder) == 0 && mkdir("art", 0700) == 0);
    ck_assert_int_eq(symlink("../above.bin", "art/link.bin"), 0);
    write_file("above.bin", &keys, sizeof keys);
    write_file("art/the keys.bin", &keys, sizeof keys);
    write_file("art/model.gltf", text, strlen(text));
    bool loaded = spi_clip_file_load("art/model.gltf", file, error);
    const char *made[] = {
        "art/model.gltf", "art/the keys.bin", "art/link.bin", "art", "above.bin", folder};
    for (size_t i = 0; i < SPI_COUNT(made); i++) {
        ck_assert_int_eq(remove(made[i]), 0);
    }
    return loaded;
}

typedef struct stage {
    spi_clip_set file;
    spi_performance move;
} stage;

static stage open_stage(const char *old, const char *replacement) {
    stage opened;
    spi_error error;
    ck_assert_msg(load(old, replacement, &opened.file, &error), "%s", error.message);
    ck_assert_uint_eq(opened.file.clip_count, 2);
    ck_assert(spi_performance_open_any(&opened.move, &opened.file.clips[1], NULL, NULL));
    return opened;
}

static void close_stage(stage *opened) {
    spi_performance_close(&opened->move);
    spi_clip_file_free(&opened->file);
}

static double hips_x(const stage *opened, double time) {
    float position[3];
    spi_performance_pose(&opened->move, time, NULL, 1, position, NULL);
    return position[0] + spi_performance_travel(&opened->move, time).position[0];
}

TEST(the_bones_are_the_joints_each_with_a_name_of_its_own) {
    stage opened = open_stage("{", "\xEF\xBB\xBF\r\n{");
    const spi_skeleton *skeleton = &opened.move.clip->skeleton;
    const char *names[] = {"Hips", "Leg", "Leg.002", "unnamed_3"};
    ck_assert_uint_eq(skeleton->bone_count, SPI_COUNT(names));
    for (size_t i = 0; i < SPI_COUNT(names); i++) {
        ck_assert_str_eq(skeleton->names[i], names[i]);
        ck_assert_int_eq(skeleton->parents[i], i == 0 ? SPI_CLIP_NO_PARENT : 0);
    }
    close_stage(&opened);
}

TEST_EACH(a_bone_keeps_the_box_of_what_hangs_from_it_however_it_is_turned, 2) {
    stage opened = open_stage("", "");
    const spi_bone_box *boxes = opened.file.clips[_i].skeleton.boxes;
    ck_assert(boxes[0].present && !boxes[1].present);
    assert_near(distance(boxes[0].least, (float[]){0, 0.2f, 2}), 0, 1e-5);
    assert_near(distance(boxes[0].greatest, (float[]){1.6f, 2, 2}), 0, 1e-5);
    close_stage(&opened);
}

TEST(a_buffer_that_holds_no_keys_may_be_missing) {
    stage opened = open_stage("'byteLength':184}", "'byteLength':184},{'uri':'meshes.bin'}");
    assert_near(hips_x(&opened, 1), 2, 1e-5);
    close_stage(&opened);
}

TEST(with_no_skin_the_bones_are_the_nodes_that_move) {
    stage opened = open_stage("'skins':[{'joints':[1,2,3,4]}],", "");
    ck_assert_uint_eq(opened.move.clip->skeleton.bone_count, 5);
    ck_assert_int_eq(bone_named(opened.move.clip, "Hips"), 0);
    close_stage(&opened);
}

TEST(a_channel_moves_its_own_node_though_another_has_the_name) {
    stage opened = open_stage("'node':1,'path':'translation'", "'node':3,'path':'translation'");
    assert_near(position_at(opened.move.clip, 120, 1)[0], 0, 1e-6);
    assert_near(position_at(opened.move.clip, 120, 2)[0], 2, 1e-6);
    close_stage(&opened);
}

TEST(keyed_motion_is_scaled_by_the_armature_and_does_not_overshoot) {
    stage opened = open_stage("", "");
    for (int i = 0; i <= 1000; i++) {
        assert_near(hips_x(&opened, i / 1000.0), fmin(i / 250.0, 2), 1e-5);
    }
    close_stage(&opened);
}

TEST(a_stepped_key_holds_until_the_next) {
    stage opened = open_stage("'output':3", "'output':3,'interpolation':'STEP'");
    assert_near(hips_x(&opened, 0.49), 0, 1e-5);
    assert_near(hips_x(&opened, 0.5), 2, 1e-5);
    close_stage(&opened);
}

TEST(a_first_clip_that_lies_down_has_the_height_of_the_rest) {
    stage opened = open_stage("", "");
    spi_performance lying;
    ck_assert(spi_performance_open_any(&lying, opened.file.clips, NULL, NULL));
    ck_assert_uint_eq(lying.clip->frame_count, 1);
    assert_near(position_at(lying.clip, 0, 1)[0], 2, 1e-4);
    ck_assert(!lying.humanoid);
    ck_assert_int_eq(lying.up, 1);
    assert_near(lying.height, 4, 1e-4);
    ck_assert_float_eq(lying.height, opened.move.height);
    spi_performance_close(&lying);
    close_stage(&opened);
}

TEST(hints_count_before_the_file) {
    stage opened = open_stage("", "");
    spi_performance hinted;
    spi_body_hints hints = {.height = 3, .has_up = true, .up = 2};
    ck_assert(spi_performance_open_any(&hinted, opened.move.clip, &hints, NULL));
    ck_assert_float_eq(hinted.height, 3);
    ck_assert_int_eq(hinted.up, 2);
    spi_performance_close(&hinted);
    close_stage(&opened);
}

TEST(clips_with_one_name_can_be_told_apart) {
    stage opened = open_stage("'Move'", "'Lie'");
    ck_assert_ptr_eq(spi_clip_file_choose(&opened.file, "Lie.001", NULL), opened.move.clip);
    close_stage(&opened);
}

static const struct {
    const char *output;
    bool loops;
    double speed;
} ways[] = {{"'output':3", true, 2}, {"'output':4", true, 0}, {"'output':6", false, 0}};

TEST_EACH(a_dash_travels_but_a_lunge_or_a_fall_does_not, SPI_COUNT(ways)) {
    stage opened = open_stage("'output':3", ways[_i].output);
    ck_assert_int_eq(opened.move.loops, ways[_i].loops);
    ck_assert_int_eq(opened.move.travels, ways[_i].speed > 0);
    assert_near(spi_performance_travel(&opened.move, 0.25).speed, ways[_i].speed, 1e-4);
    close_stage(&opened);
}

static const struct {
    const char *old;
    const char *replacement;
    const char *cause;
} faults[] = {
    {"'nodes':[0]", "'nodes':[0,]", "line 1: the glTF's JSON is broken"},
    {"'2.0'", "'1.0'", "not glTF 2"},
    {"{", "glTF", "the GLB is cut off"},
    {"{", "; FBX 7.4\n{", "FBX"},
    {"{", "version git-lfs\n", "Git LFS pointer"},
    {"{", "<html>", "does not begin as glTF"},
    {"the%20keys", "absent", "buffer \"absent.bin\": cannot open it: No such file"},
    {"the%20keys", "../above", "not a file in the glTF's own folder"},
    {"the%20keys", "%2e%2e/above", "not a file in the glTF's own folder"},
    {"the%20keys", "link", "not a file in the glTF's own folder"},
    {"0,'byteLength':184", "0,'byteLength':188", "bufferViews[0] goes past the end"},
    {"'buffer':0", "'buffer':1", "names a buffer that is not there"},
    {"'output':3", "'output':7", "animations[2].channels[0]: it lacks a translation"},
    {"'output':3", "'output':99", "is not there"},
    {"'node':1", "'node':99", "its node is not there"},
    {"'output':3", "'output':5", "bone \"Hips\" has a number that is too large or not finite"},
    {"'input':0", "'input':1", "channels[0]: the times of its keys are out of order"},
    {"'animations'", "'extras'", "a skeleton but no animation"},
    {"[2,3,4,5]", "[0]", "its own ancestor"},
    {"'type':'SCALAR','count':3}", "'type':'SCALAR','count':3,'byteOffset':184}", "does not fit"},
    {"5126,'type':'SCALAR','count':3}", "5125,'type':'SCALAR','count':3}",
     "over the limit of 16777216 bone poses"},
};

TEST_EACH(a_broken_file_is_refused_with_the_cause, SPI_COUNT(faults)) {
    spi_clip_set file;
    spi_error error;
    ck_assert(!load(faults[_i].old, faults[_i].replacement, &file, &error));
    assert_contains(error.message, faults[_i].cause);
    ck_assert_ptr_null(file.clips);
}
