/* An FBX 7 as a scene: bytes become records, records objects, and objects nodes and takes. */
#include <inttypes.h>

#include "client/clips/fbx/ascii.h"
#include "client/clips/fbx/binary.h"
#include "client/clips/fbx/properties.h"
#include "client/clips/fbx/takes.h"

enum {
    OLDEST_VERSION = 7000,
    NEWEST_VERSION = 7999,
};

typedef struct fbx_scene {
    spi_scene base;
    spi_fbx_arena arena;
    spi_fbx_tree tree;
    spi_fbx_takes takes;
    /* Room for `pose` to work in, for each node. So one thread at a time may pose a scene. */
    spi_fbx_transform *moved;
    spi_fbx_heritage *heritages;
} fbx_scene;

static void pose(const spi_scene *base, int take, double time, spi_placement *placements) {
    const fbx_scene *self = (const fbx_scene *)base;
    memcpy(self->moved, self->tree.rest, (size_t)self->tree.count * sizeof *self->moved);
    if (take != SPI_SCENE_AT_REST) {
        const spi_fbx_stack *stack = &self->takes.stacks[take];
        for (size_t i = 0; i < stack->layer_count; i++) {
            spi_fbx_apply_layer(&stack->layers[i], stack->origin + time, self->moved);
        }
    }
    for (int i = 0; i < self->tree.count; i++) {
        spi_fbx_place(&self->moved[i], i, self->tree.nodes[i].parent, placements, self->heritages);
    }
}

static void close_scene(spi_scene *base) {
    fbx_scene *self = (fbx_scene *)base;
    spi_fbx_arena_free(&self->arena);
    spi_release(NULL, self);
}

/* A version that we do not read explains more than whatever went wrong in parsing it. */
static bool parse(spi_fbx_document *document, const uint8_t *bytes, size_t size, spi_error *error) {
    bool parsed = spi_fbx_is_binary(bytes, size)
                      ? spi_fbx_parse_binary(document, bytes, size, error)
                      : spi_fbx_parse_ascii(document, bytes, size, error);
    int64_t version = document->version;
    if (version > 0 && version < OLDEST_VERSION) {
        return spi_fail(error,
                        "it is an old FBX, of version %" PRId64 "; export it as FBX 2011 or later, "
                        "or convert it with Autodesk's FBX Converter",
                        version);
    }
    if (version > NEWEST_VERSION) {
        return spi_fail(error, "its version of FBX, %" PRId64 ", is too new; export it as FBX 2020",
                        version);
    }
    return parsed;
}

/* FBX 2019.5 brought a coarser tick, which a file has only if it says so. */
static double ticks_per_second(const spi_fbx_document *document) {
    const int64_t legacy = 127;
    const spi_fbx_record *header = spi_fbx_child(&document->root, "FBXHeaderExtension");
    const spi_fbx_record *tick = spi_fbx_child(spi_fbx_child(header, "OtherFlags"), "TCDefinition");
    return spi_fbx_integer_at(tick, 0, legacy) == legacy ? 46186158000.0 : 141120000.0;
}

static spi_clip_body declared_body(const spi_fbx_document *document) {
    const spi_fbx_record *settings = spi_fbx_child(&document->root, "GlobalSettings");
    double centimeters = spi_fbx_number(settings, "UnitScaleFactor", 1);
    return (spi_clip_body){
        .has_up = true,
        .up = spi_fbx_choice(settings, "UpAxis", 3, 1),
        .meters_per_unit = centimeters > 1e-9 && centimeters < 1e9 ? (float)(centimeters / 100) : 0,
    };
}

static bool fill_scene(spi_fbx_reader *reader, fbx_scene *scene) {
    reader->ticks_per_second = ticks_per_second(&reader->document);
    if (!spi_fbx_find_objects(&reader->document, &reader->objects, reader->error) ||
        !spi_fbx_read_nodes(reader, &scene->tree) ||
        !spi_fbx_read_takes(reader, &scene->tree, &scene->takes)) {
        return false;
    }
    scene->base = (spi_scene){
        .nodes = scene->tree.nodes,
        .node_count = scene->tree.count,
        .takes = scene->takes.takes,
        .take_count = scene->takes.count,
        .body = declared_body(&reader->document),
        .pose = pose,
        .close = close_scene,
    };
    scene->moved = spi_fbx_keep(reader, (size_t)scene->tree.count, sizeof *scene->moved);
    scene->heritages = spi_fbx_keep(reader, (size_t)scene->tree.count, sizeof *scene->heritages);
    return scene->moved && scene->heritages;
}

spi_scene *spi_fbx_read(const uint8_t *bytes, size_t size, spi_error *error) {
    fbx_scene *scene = spi_allocate_zeroed(NULL, 1, sizeof *scene);
    if (!scene) {
        spi_fbx_no_memory(error);
        return NULL;
    }
    spi_fbx_reader reader = {.kept = &scene->arena, .error = error};
    bool read = parse(&reader.document, bytes, size, error) && fill_scene(&reader, scene);
    spi_fbx_document_free(&reader.document);
    if (!read) {
        close_scene(&scene->base);
        return NULL;
    }
    return &scene->base;
}
