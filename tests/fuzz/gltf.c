/* A glTF or a GLB gives a sound scene, whose clips have only finite poses; or none, and a cause. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "client/clips/scene_clips.h"
#include "tests/fuzz/require.h"
#include "tests/fuzz/target.h"

static const double MOST_SECONDS = 10; /* to sample, so that each input is quick */

static void check_clips(const spi_scene *scene) {
    spi_clip *clips = spi_allocate_zeroed(NULL, (size_t)scene->take_count, sizeof *clips);
    REQUIRE(clips);
    spi_error error = {""};
    bool sampled =
        spi_scene_sample(scene, SPI_SCENE_GLTF, clips, &error) || refused_clearly(&error);
    for (spi_clip *clip = clips; clip < clips + scene->take_count; clip++) {
        REQUIRE(!sampled || (clip->first_frame < clip->frame_count && clip->frame_time > 0));
        for (size_t i = 0; sampled && i < clip->frame_count * clip->skeleton.bone_count; i++) {
            const float *p = clip->transforms[i].position;
            const float *q = clip->transforms[i].rotation;
            REQUIRE(isfinite(p[0]) && isfinite(p[1]) && isfinite(p[2]));
            REQUIRE(fabsf(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3] - 1) < 1e-2f);
        }
        spi_clip_free(clip);
    }
    spi_release(NULL, clips);
}

static bool run(const uint8_t *bytes, size_t size) {
    spi_error error = {""};
    /* It lies in no folder, so no external buffer can be opened. */
    spi_scene *scene = spi_gltf_read("/dev/null/model.gltf", bytes, size, &error);
    if (!scene) {
        return refused_clearly(&error);
    }
    for (int i = 0; i < scene->node_count; i++) {
        const spi_node *node = &scene->nodes[i];
        REQUIRE(node->name && node->parent >= SPI_SCENE_NO_PARENT && node->parent < i);
    }
    double seconds = 0;
    for (const spi_take *take = scene->takes; take < scene->takes + scene->take_count; take++) {
        REQUIRE(take->name && take->first >= 0 && take->first <= take->last &&
                isfinite(take->last));
        seconds += take->last;
    }
    if (seconds <= MOST_SECONDS) {
        check_clips(scene);
    }
    scene->close(scene);
    return true;
}

/* With ' for ". */
static const char model[] =
    "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0]}],'skins':[{'joints':[0,1]}],"
    "'extensionsRequired':['A'],'nodes':[{'name':'Hips','children':[1],'rotation':[0,0,0,1]},"
    "{'children':[2],'translation':[0,1,0],'scale':[1,2,1]},"
    "{'mesh':0,'matrix':[0,1,0,0,1,0,0,0,0,0,1,0,1,2,3,1],'extensions':{'A':{}}}],"
    "'meshes':[{'primitives':[{'attributes':{'POSITION':1}}]}],'buffers':[{'byteLength':24%s}],"
    "'bufferViews':[{'buffer':0,'byteLength':24},"
    "{'buffer':0,'byteOffset':0,'byteLength':24,'byteStride':4}],"
    "'accessors':[{'bufferView':0,'componentType':5126,'type':'SCALAR','count':2},"
    "{'bufferView':1,'componentType':5120,'type':'VEC3','count':6,'min':[0,0,0],'max':[1,1,1]},"
    "{'bufferView':0,'byteOffset':8,'componentType':5122,'normalized':true,'type':'VEC4','count':2,"
    "'sparse':{'count':1,'indices':{'bufferView':0,'componentType':5121},"
    "'values':{'bufferView':0,'byteOffset':4}}}],"
    "'animations':[{'name':'Walk','samplers':[{'input':0,'output':2},"
    "{'input':0,'output':1,'interpolation':'CUBICSPLINE'},"
    "{'input':0,'output':1,'interpolation':'STEP'}],"
    "'channels':[{'sampler':0,'target':{'node':0,'path':'rotation'}},"
    "{'sampler':1,'target':{'node':1,'path':'translation'}},{'sampler':2,'target':"
    "{'extensions':{'KHR_animation_pointer':{'pointer':'/nodes/2/scale'}}}}]}]}";

static void write_json(const char *uri, char *text, size_t size) {
    snprintf(text, size, model, uri);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
}

static void append_chunk(spi_buffer *glb, const char *type, const void *bytes, size_t size) {
    REQUIRE(spi_buffer_append(glb, &(uint32_t){(uint32_t)size}, 4) &&
            spi_buffer_append(glb, type, 4) && spi_buffer_append(glb, bytes, size));
}

static void make_seeds(seed_sink sink) {
    char text[sizeof model + 64];
    write_json(",'uri':'data:;base64,AAAAAAAAAD8AAAAAAAD/fwAAAACCWoJa'", text, sizeof text);
    seed_with_text(sink, text);

    static const struct {
        float times[2];
        int16_t turns[2][4];
    } keys = {{0, 0.5f}, {{0, 0, 0, 32767}, {0, 0, 23170, 23170}}};
    write_json("", text, sizeof text);
    spi_buffer glb = {0};
    REQUIRE(spi_buffer_append(&glb, "glTF\2\0\0\0size", 12));
    append_chunk(&glb, "JSON", text, strlen(text));
    append_chunk(&glb, "BIN", &keys, sizeof keys);
    memcpy(glb.bytes + 8, &(uint32_t){(uint32_t)glb.size}, 4);
    seed_with_buffer(sink, &glb);
}

const fuzz_target fuzz_gltf = {"gltf", run, make_seeds};
