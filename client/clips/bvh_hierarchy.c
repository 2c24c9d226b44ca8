#include "client/clips/bvh_hierarchy.h"

#include <stdio.h>

#include "base/memory.h"
#include "client/clips/bvh.h"

typedef struct hierarchy {
    spi_bvh_scanner *scanner;
    spi_clip *clip;
    spi_bvh_joint *joints;
    int open; /* the joint whose braces we are in */
    int depth;
} hierarchy;

static bool open_joint(hierarchy *tree, spi_bvh_word name, spi_error *error) {
    if (++tree->depth > SPI_BVH_MAX_DEPTH) {
        return spi_fail(error, "the joints are nested over the limit of %d deep",
                        SPI_BVH_MAX_DEPTH);
    }
    if (!spi_clip_add_bone(tree->clip, name.text, name.size, tree->open, error)) {
        return false;
    }
    tree->open = (int)tree->clip->skeleton.bone_count - 1;
    return spi_bvh_expect(tree->scanner, "{", error);
}

static bool open_end_site(hierarchy *tree, spi_error *error) {
    char name[SPI_CLIP_MAX_NAME_SIZE + sizeof "_End"];
    int size = snprintf(name, sizeof name, "%s_End", tree->clip->skeleton.names[tree->open]);
    spi_bvh_next_name(tree->scanner);
    return open_joint(tree, (spi_bvh_word){name, (size_t)size}, error);
}

static bool read_offset(spi_bvh_scanner *scanner, spi_bvh_joint *joint, spi_error *error) {
    for (int axis = 0; axis < 3; axis++) {
        double number = 0;
        if (!spi_bvh_next_number(scanner, "one of OFFSET's three numbers", &number, error)) {
            return false;
        }
        joint->offset[axis] = (float)number;
    }
    return true;
}

static bool read_channel(spi_bvh_scanner *scanner, spi_bvh_channel *channel, spi_error *error) {
    static const char *const names[] = {"Xposition", "Yposition", "Zposition",
                                        "Xrotation", "Yrotation", "Zrotation",
                                        "Xscale",    "Yscale",    "Zscale"};
    spi_bvh_word word = spi_bvh_next_word(scanner);
    for (int i = 0; i < (int)SPI_COUNT(names); i++) {
        if (spi_bvh_word_is(word, names[i])) {
            *channel = (spi_bvh_channel){(spi_bvh_quantity)(i / 3), i % 3};
            return true;
        }
    }
    return spi_bvh_refuse_word(word, "a channel such as Xposition or Zrotation", error);
}

static bool read_channels(spi_bvh_scanner *scanner, spi_bvh_joint *joint, spi_error *error) {
    double count = 0;
    if (joint->channel_count > 0) {
        return spi_fail(error, "the joint has CHANNELS twice; is a JOINT line missing?");
    }
    if (!spi_bvh_next_number(scanner, "the number of channels", &count, error)) {
        return false;
    }
    if (count < 0 || count > SPI_BVH_MAX_CHANNELS || count != (int)count) {
        return spi_fail(error, "a joint has 0 to %d channels, not %g", SPI_BVH_MAX_CHANNELS, count);
    }
    while (joint->channel_count < (size_t)count) {
        if (!read_channel(scanner, &joint->channels[joint->channel_count++], error)) {
            return false;
        }
    }
    return true;
}

/* Reads one thing that stands between a joint's braces. */
static bool read_statement(hierarchy *tree, spi_error *error) {
    spi_bvh_word word = spi_bvh_next_word(tree->scanner);
    if (spi_bvh_word_is(word, "OFFSET")) {
        return read_offset(tree->scanner, &tree->joints[tree->open], error);
    }
    if (spi_bvh_word_is(word, "CHANNELS")) {
        /* A frame's numbers are dealt out in the order of the joints. */
        if ((size_t)tree->open + 1 != tree->clip->skeleton.bone_count) {
            return spi_fail(error, "a joint's CHANNELS must come before its children");
        }
        return read_channels(tree->scanner, &tree->joints[tree->open], error);
    }
    if (spi_bvh_word_is(word, "JOINT")) {
        return open_joint(tree, spi_bvh_next_name(tree->scanner), error);
    }
    if (spi_bvh_word_is(word, "End") || spi_bvh_word_is(word, "EndSite")) {
        return open_end_site(tree, error);
    }
    if (spi_bvh_word_is(word, "}")) {
        tree->open = tree->clip->skeleton.parents[tree->open];
        tree->depth--;
        return true;
    }
    if (spi_bvh_word_is(word, "MOTION")) {
        return spi_fail(error, "joint \"%s\" is still open at MOTION; a } is missing",
                        tree->clip->skeleton.names[tree->open]);
    }
    return spi_bvh_refuse_word(word, "OFFSET, CHANNELS, JOINT, End Site or }", error);
}

static bool read_root(hierarchy *tree, spi_error *error) {
    bool good = open_joint(tree, spi_bvh_next_name(tree->scanner), error);
    while (good && tree->open != SPI_CLIP_NO_PARENT) {
        good = read_statement(tree, error);
    }
    return good;
}

bool spi_bvh_read_hierarchy(spi_bvh_scanner *scanner, spi_clip *clip, spi_bvh_joint *joints,
                            spi_error *error) {
    hierarchy tree = {scanner, clip, joints, .open = SPI_CLIP_NO_PARENT};
    spi_bvh_word word = spi_bvh_next_word(scanner);
    if (word.size == 0) {
        return spi_fail(error, "the file is empty");
    }
    if (!spi_bvh_word_is(word, "HIERARCHY")) {
        return spi_bvh_refuse_word(word, "a BVH file, which starts with HIERARCHY", error);
    }
    if (!spi_bvh_expect(scanner, "ROOT", error)) {
        return false;
    }
    do {
        if (!read_root(&tree, error)) {
            return false;
        }
        word = spi_bvh_next_word(scanner);
    } while (spi_bvh_word_is(word, "ROOT"));
    return spi_bvh_word_is(word, "MOTION") ||
           spi_bvh_refuse_word(word, "MOTION after the root's closing brace", error);
}
