#include <math.h>
#include <openssl/evp.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "client/clips/scene.h"
#include "tests/support/test.h"

static const struct {
    float times[2];         /* at 0 */
    float way[2][4];        /* at 8: three numbers of each four */
    float spline[2][3][3];  /* at 40 */
    float turns[2][4];      /* at 112: none, and a quarter about Z by the longer way */
    int16_t shorts[2][4];   /* at 144: none, and a quarter back */
    int8_t bytes[2][4];     /* at 160: the same */
    uint16_t ushorts[2][4]; /* at 168: none, and a quarter */
    uint8_t ubytes[2][4];   /* at 184: the same */
    uint32_t indices[2];    /* at 192 */
} keys = {
    {1, 3},
    {{0, 0, 0, 99}, {4, 0, 0, 99}},
    {{{9, 9, 9}, {0, 0, 0}, {0, 2, 0}}, {{0, -2, 0}, {4, 0, 0}, {9, 9, 9}}},
    {{0, 0, 0, 1}, {0, 0, -0.70710678f, -0.70710678f}},
    {{0, 0, 0, 32767}, {0, 0, -23170, 23170}},
    {{0, 0, 0, 127}, {0, 0, -90, 90}},
    {{0, 0, 0, 65535}, {0, 0, 46340, 46340}},
    {{0, 0, 0, 255}, {0, 0, 180, 180}},
    {1, 2},
};

/* With ' for ". An arm is moved by one channel, and its hand is 1 along X. */
static const char model[] =
    "{'asset':{'version':'2.0'},%s'nodes':[{'name':'Hand','translation':[1,0,0]%s},"
    "{'name':'Arm','children':[0]%s}%s],'buffers':[{'byteLength':200%s}],"
    "'bufferViews':[{'buffer':0,'byteLength':200},"
    "{'buffer':0,'byteOffset':8,'byteLength':28,'byteStride':16},"
    "{'buffer':0,'byteLength':200,'extensions':{'EXT_meshopt_compression':{}}}],"
    "'accessors':[{'bufferView':0,'componentType':5126,'type':'SCALAR','count':2},{%s},"
    "{'componentType':5122,'normalized':true,'min':[-32768,0,0],'max':[0,32767,0]},"
    "{'componentType':5126,'min':[0,0,-3],'max':[2,0,0]}],"
    "'meshes':[{'primitives':[{'attributes':{'POSITION':2}},{'attributes':{'POSITION':3},"
    "'extensions':{'KHR_draco_mesh_compression':{}}}]}],"
    "'animations':[{'name':'Reach','samplers':[{'input':0,'output':1,'interpolation':'%s'}],"
    "'channels':[{'sampler':0,'target':{'node':0,'path':'weights'}},{'sampler':0,'target':{%s}}]}]"
    "}";

#define WAY "'bufferView':1,'componentType':5126,'type':'VEC3','count':2"
#define TURNS(offset, type)                                                                        \
    "'bufferView':0,'type':'VEC4','count':2,'normalized':true,'byteOffset':" #offset               \
    ",'componentType':" #type
#define SPARSE(index_offset, type)                                                                 \
    ",'sparse':{'count':1,'values':{'bufferView':0,'byteOffset':88},'indices':{'bufferView':0,"    \
    "'byteOffset':" #index_offset ",'componentType':" #type "}}"
#define ROTATION "'node':1,'path':'rotation'"

/* What differs from the model. */
typedef struct variant {
    const char *output;
    const char *interpolation;
    const char *target;
    const char *top;
    const char *hand;
    const char *arm;
    const char *more_nodes;
    const char *uri;
} variant;

static const char *either(const char *given, const char *otherwise) {
    return given ? given : otherwise;
}

static void write_json(variant with, char *text, size_t size) {
    snprintf(text, size, model, either(with.top, ""), either(with.hand, ""), either(with.arm, ""),
             either(with.more_nodes, ""), either(with.uri, ""), either(with.output, WAY),
             either(with.interpolation, "LINEAR"),
             either(with.target, "'node':1,'path':'translation'"));
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
}

static void append_chunk(spi_buffer *glb, const char *type, const void *bytes, size_t size) {
    ck_assert(spi_buffer_append(glb, &(uint32_t){(uint32_t)size}, 4) &&
              spi_buffer_append(glb, type, 4) && spi_buffer_append(glb, bytes, size));
}

static spi_buffer glb_of(variant with) {
    char text[4096];
    write_json(with, text, sizeof text);
    spi_buffer glb = {0};
    ck_assert(spi_buffer_append(&glb, "glTF\2\0\0\0size", 12));
    append_chunk(&glb, "JSON", text, strlen(text));
    append_chunk(&glb, "BIN", &keys, sizeof keys);
    append_chunk(&glb, "MORE", "1234", 4);
    memcpy(glb.bytes + 8, &(uint32_t){(uint32_t)glb.size}, 4);
    return glb;
}

static spi_scene *try_scene(variant with, spi_error *error) {
    spi_buffer glb = glb_of(with);
    spi_scene *scene = spi_gltf_read("arm.glb", glb.bytes, glb.size, error);
    spi_buffer_free(&glb);
    return scene;
}

static spi_scene *open_scene(variant with) {
    spi_error error;
    spi_scene *scene = try_scene(with, &error);
    ck_assert_msg(scene, "%s", error.message);
    return scene;
}

static void assert_hand_at(const spi_scene *scene, int take, double time, double x, double y) {
    spi_placement placements[2];
    ck_assert_int_eq(scene->node_count, 2);
    scene->pose(scene, take, time, placements);
    assert_near(placements[1].position[0], x, 2e-3);
    assert_near(placements[1].position[1], y, 2e-3);
}

static const struct {
    variant with;
    double time;
    double x;
    double y;
} motions[] = {
    {{WAY}, 0, 1, 0},
    {{WAY}, 1.5, 2, 0},
    {{WAY}, 9, 5, 0},
    {{WAY, "STEP"}, 2.99, 1, 0},
    {{WAY, "STEP"}, 3 - 1e-7, 5, 0},
    {{"'bufferView':0,'byteOffset':40,'componentType':5126,'type':'VEC3','count':6", "CUBICSPLINE"},
     1.5,
     1.625,
     0.75},
    {{WAY, .target = "'node':1,'path':'scale'"}, 2, 2, 0},
    {{TURNS(112, 5126), .target = ROTATION}, 1.5, 0.92388, 0.38268},
    {{TURNS(144, 5122), .target = ROTATION}, 2, 0.70711, -0.70711},
    {{TURNS(160, 5120), .target = ROTATION}, 2, 0.70711, -0.70711},
    {{TURNS(168, 5123), .target = ROTATION}, 2, 0.70711, 0.70711},
    {{TURNS(184, 5121), .target = ROTATION}, 2, 0.70711, 0.70711},
    {{"'componentType':5126,'type':'VEC3','count':2"}, 2, 1, 0},
    {{"'componentType':5126,'type':'VEC3','count':2" SPARSE(192, 5121)}, 2, 3, 0},
    {{"'componentType':5126,'type':'VEC3','count':2" SPARSE(192, 5125)}, 2, 3, 0},
    {{WAY SPARSE(194, 5123)}, 1, 5, 0},
    {{.target = "'path':'pointer','extensions':{'KHR_animation_pointer':"
                "{'pointer':'/nodes/1/translation'}}"},
     2,
     3,
     0},
    {{.arm = ",'matrix':[0,2,0,0,-2,0,0,0,0,0,2,0,7,7,7,1]"}, 2, 2, 2},
    {{.arm = ",'matrix':[-1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1]"}, 2, 1, 0},
    {{.top = "'extensionsRequired':['KHR_draco_mesh_compression','EXT_meshopt_compression'],"},
     2,
     3,
     0},
};

TEST_EACH(keys_of_every_form_put_the_hand_in_its_place, SPI_COUNT(motions)) {
    spi_scene *scene = open_scene(motions[_i].with);
    assert_hand_at(scene, 0, motions[_i].time, motions[_i].x, motions[_i].y);
    scene->close(scene);
}

TEST(a_take_spans_its_keys_and_the_rest_pose_has_none) {
    spi_scene *scene = open_scene((variant){.arm = ",'matrix':[0,2,0,0,-2,0,0,0,0,0,2,0,7,8,9,1]"});
    ck_assert_int_eq(scene->take_count, 1);
    ck_assert_str_eq(scene->takes->name, "Reach");
    ck_assert(scene->takes->first == 1 && scene->takes->last == 3);
    ck_assert(scene->nodes[0].is_animated && !scene->nodes[1].is_animated);
    assert_hand_at(scene, SPI_SCENE_AT_REST, 2, 7, 10);
    scene->close(scene);
}

TEST(a_buffer_may_be_embedded) {
    unsigned char base64[2 * sizeof keys];
    EVP_EncodeBlock(base64, (const unsigned char *)&keys, sizeof keys);
    char uri[1024];
    char text[4096];
    snprintf(uri, sizeof uri, ",'uri':'data:application/gltf-buffer;base64,%s'", base64);
    write_json((variant){.uri = uri}, text, sizeof text);
    spi_error error;
    spi_scene *scene = spi_gltf_read("arm.gltf", (const uint8_t *)text, strlen(text), &error);
    ck_assert_msg(scene, "%s", error.message);
    assert_hand_at(scene, 0, 2, 3, 0);
    scene->close(scene);
}

static const struct {
    const char *top;
    int node_count;
    const char *first;
} scenes[] = {
    {"", 3, "Arm"},
    {"'scenes':[{'nodes':[2,1]}],", 3, "Lamp"},
    {"'scene':1,'scenes':[{'nodes':[2]},{'nodes':[1]}],", 2, "Arm"},
    {"'scenes':[{'nodes':[2]},{'nodes':[1]}],", 3, "Lamp"},
};

TEST_EACH(the_nodes_are_the_default_scenes_unless_a_take_needs_others, SPI_COUNT(scenes)) {
    spi_scene *scene =
        open_scene((variant){.top = scenes[_i].top, .more_nodes = ",{'name':'Lamp'}"});
    ck_assert_int_eq(scene->node_count, scenes[_i].node_count);
    ck_assert_str_eq(scene->nodes->name, scenes[_i].first);
    scene->close(scene);
}

TEST(every_skin_gives_joints_and_every_rigid_mesh_a_box) {
    spi_scene *scene = open_scene((variant){.top = "'skins':[{'joints':[1]},{'joints':[0]}],",
                                            .hand = ",'mesh':0",
                                            .more_nodes = ",{'mesh':0,'skin':0}"});
    const spi_node *nodes = scene->nodes;
    ck_assert(nodes[0].is_joint && nodes[1].is_joint && !nodes[2].is_joint);
    ck_assert(!nodes[0].has_mesh && nodes[1].has_box && nodes[2].has_mesh && !nodes[2].has_box);
    static const float wanted[2][3] = {{-1, 0, -3}, {2, 1, 0}};
    for (int axis = 0; axis < 3; axis++) {
        ck_assert_float_eq(nodes[1].box[0][axis], wanted[0][axis]);
        ck_assert_float_eq(nodes[1].box[1][axis], wanted[1][axis]);
    }
    scene->close(scene);
}

static const struct {
    variant with;
    const char *cause;
} faults[] = {
    {{"'bufferView':2,'componentType':5126,'type':'VEC3','count':2",
      .top = "'extensionsRequired':['EXT_meshopt_compression'],"},
     "EXT_meshopt_compression hides its keys; export it without compression"},
    {{WAY ",'extensions':{'ACME_keys':{}}", .top = "'extensionsRequired':['ACME_keys'],"},
     "the extension ACME_keys hides its keys"},
    {{.top = "'extensionsRequired':['ACME_a_name_that_goes_on_and_on_and_on_and_on_and_on_and_on"
             "_and_on_and_on_and_on_and_on_and_on_and_on_and_on_and_on_and_on_and_on_and_on'],"},
     "an extension's name is over 128 bytes"},
    {{WAY ",'byteOffset':4"}, "accessors[1]: it does not fit in bufferViews[1]"},
    {{WAY ",'byteOffset':-4"}, "does not fit"},
    {{WAY SPARSE(196, 5121)}, "a sparse index is past its end"},
    {{WAY SPARSE(192, 5126)}, "its sparse count or type is wrong"},
    {{"'componentType':5126,'type':'VEC3','count':4000000000"}, "over the limit of 67108864"},
    {{"'componentType':5126,'type':'MAT4','count':2"}, "its type or count"},
    {{WAY, "CUBICSPLINE"}, "it lacks a translation for each of its times"},
    {{WAY, "CATMULLROMSPLINE"}, "no interpolation \"CATMULLROMSPLINE\""},
    {{.hand = ",'children':[1]"}, "its own ancestor"},
    {{.hand = ",'children':[2]"}, "a child of nodes[0] is not there"},
    {{.more_nodes = ",{'children':[0]}"}, "nodes[0] is a child twice"},
    {{.arm = ",'rotation':[0,0,0]"}, "nodes[1]: its rotation is not 4 numbers"},
    {{.top = "'skins':[{'joints':[2]}],"}, "a joint of skins[0] is not there"},
    {{.uri = ",'uri':'data:;base64,A?A'"}, "buffers[0]: its base64 is damaged"},
    {{.uri = ",'uri':'data:,keys'"}, "not in base64"},
};

TEST_EACH(a_fault_is_named, SPI_COUNT(faults)) {
    spi_error error;
    ck_assert_ptr_null(try_scene(faults[_i].with, &error));
    assert_contains(error.message, faults[_i].cause);
}

TEST(a_glb_that_is_cut_anywhere_is_refused) {
    spi_buffer glb = glb_of((variant){0});
    for (size_t size = 4; size < glb.size; size += 7) {
        spi_error error;
        ck_assert_ptr_null(spi_gltf_read("arm.glb", glb.bytes, size, &error));
        assert_contains(error.message, "the GLB is cut off");
    }
    spi_buffer_free(&glb);
}

static const struct {
    const char *list;
    size_t count;
    const char *cause;
} excesses[] = {
    {"nodes", SPI_SCENE_MAX_NODES + 1, "over the limit of 16384 nodes"},
    {"animations", SPI_SCENE_MAX_TAKES + 1, "over the limit of 4096 clips"},
    {"extras", 1 << 21, "over the limit of 4194304 values"},
};

TEST_EACH(a_file_past_a_limit_is_refused, SPI_COUNT(excesses)) {
    char *text = malloc(3 * excesses[_i].count + 64);
    ck_assert_ptr_nonnull(text);
    char *end =
        text + snprintf(text, 64, "{\"asset\":{\"version\":\"2.0\"},\"%s\":[", excesses[_i].list);
    for (size_t i = 1; i < excesses[_i].count; i++) {
        end = stpcpy(end, "{},");
    }
    end = stpcpy(end, "{}]}");
    spi_error error;
    ck_assert_ptr_null(
        spi_gltf_read("a.gltf", (const uint8_t *)text, (size_t)(end - text), &error));
    assert_contains(error.message, excesses[_i].cause);
    free(text);
}
