#include "client/clips/bvh.h"

#include <stdio.h>
#include <string.h>

#include "base/decoding.h"
#include "base/memory.h"
#include "client/clips/bvh_scanner.h"
#include "client/clips/motion/clip.h"
#include "client/clips/motion/geometry.h"
#include "client/clips/reference_pose.h"

enum {
    BVH_MAX_CHANNELS = 9 /* of one joint */
};

typedef enum bvh_quantity {
    BVH_POSITION,
    BVH_ROTATION,
    BVH_SCALE,
} bvh_quantity;

typedef struct bvh_channel {
    bvh_quantity quantity;
    int axis;
} bvh_channel;

typedef struct bvh_joint {
    float offset[3];
    bvh_channel channels[BVH_MAX_CHANNELS];
    size_t channel_count;
} bvh_joint;

typedef struct hierarchy {
    spi_bvh_scanner *scanner;
    spi_clip *clip;
    bvh_joint *joints;
    int open; /* the joint whose braces we are in */
    int depth;
} hierarchy;

/* ---- HIERARCHY: the joints, and what each number of a frame means ---------------------------- */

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

static bool read_offset(spi_bvh_scanner *scanner, bvh_joint *joint, spi_error *error) {
    for (int axis = 0; axis < 3; axis++) {
        double number = 0;
        if (!spi_bvh_next_number(scanner, "one of OFFSET's three numbers", &number, error)) {
            return false;
        }
        joint->offset[axis] = (float)number;
    }
    return true;
}

static bool read_channel(spi_bvh_scanner *scanner, bvh_channel *channel, spi_error *error) {
    static const char *const names[] = {"Xposition", "Yposition", "Zposition",
                                        "Xrotation", "Yrotation", "Zrotation",
                                        "Xscale",    "Yscale",    "Zscale"};
    spi_bvh_word word = spi_bvh_next_word(scanner);
    for (int i = 0; i < (int)SPI_COUNT(names); i++) {
        if (spi_bvh_word_is(word, names[i])) {
            *channel = (bvh_channel){(bvh_quantity)(i / 3), i % 3};
            return true;
        }
    }
    return spi_bvh_refuse_word(word, "a channel such as Xposition or Zrotation", error);
}

static bool read_channels(spi_bvh_scanner *scanner, bvh_joint *joint, spi_error *error) {
    double count = 0;
    if (joint->channel_count > 0) {
        return spi_fail(error, "the joint has CHANNELS twice; is a JOINT line missing?");
    }
    if (!spi_bvh_next_number(scanner, "the number of channels", &count, error)) {
        return false;
    }
    if (count < 0 || count > BVH_MAX_CHANNELS || count != (int)count) {
        return spi_fail(error, "a joint has 0 to %d channels, not %g", BVH_MAX_CHANNELS, count);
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

/* Reads from HIERARCHY to MOTION, both included. It adds the bones to `clip`, and describes each in
 * `joints`, which are SPI_CLIP_MAX_BONES and zeroed. On failure the scanner is on the bad line. */
static bool read_hierarchy(spi_bvh_scanner *scanner, spi_clip *clip, bvh_joint *joints,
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

/* ---- MOTION ---------------------------------------------------------------------------------- */

static const double min_frame_time = 1e-4;
static const double max_frame_time = 10;
static const double max_miscount = 2; /* frames; exporters differ on whether the ends count */

typedef struct motion {
    spi_bvh_scanner *scanner;
    const bvh_joint *joints;
    spi_clip *clip;
    size_t channel_count; /* of all joints */
    double declared_frames;
} motion;

static bool read_timing(motion *take, spi_error *error) {
    spi_bvh_scanner *scanner = take->scanner;
    double *frame_time = &take->clip->frame_time;
    if (!spi_bvh_expect(scanner, "Frames", error) ||
        !spi_bvh_next_number(scanner, "the number of frames", &take->declared_frames, error)) {
        return false;
    }
    spi_bvh_word word = spi_bvh_next_word(scanner);
    if (!spi_bvh_word_is(word, "FrameTime") &&
        !(spi_bvh_word_is(word, "Frame") && spi_bvh_word_is(spi_bvh_next_word(scanner), "Time"))) {
        return spi_bvh_refuse_word(word, "Frame Time", error);
    }
    if (!spi_bvh_next_number(scanner, "the frame time", frame_time, error)) {
        return false;
    }
    return (*frame_time >= min_frame_time && *frame_time <= max_frame_time) ||
           spi_fail(error, "the frame time is %g, but must be from %g to %g seconds", *frame_time,
                    min_frame_time, max_frame_time);
}

/* The lines that are left, but for a last one that was cut off. A cut within its last number shows
 * only in that the text stops there, short of the declared frames. */
static size_t count_frames(const motion *take) {
    spi_bvh_scanner ahead = *take->scanner;
    size_t lines = 0;
    bool cut_off = false;
    while (spi_bvh_text_goes_on(&ahead)) {
        lines++;
        cut_off = spi_bvh_skip_line(&ahead) < take->channel_count ||
                  (ahead.next == ahead.end && (double)lines < take->declared_frames);
    }
    return lines > 1 && cut_off ? lines - 1 : lines;
}

static bool refuse_count(const motion *take, size_t count, spi_error *error) {
    return spi_fail(error, "the frame has %zu numbers, but the joints have %zu channels", count,
                    take->channel_count);
}

/* A position takes the place of the offset, and rotations apply in the order of their channels. */
static bool apply_channel(bvh_channel channel, double value, spi_bone_transform *bone,
                          spi_error *error) {
    switch (channel.quantity) {
    case BVH_POSITION:
        bone->position[channel.axis] = (float)value;
        break;
    case BVH_ROTATION:
        *bone = spi_transform_of(
            spi_position_of(bone),
            glms_quat_mul(spi_rotation_of(bone), spi_turn_about(channel.axis, (float)value)));
        break;
    case BVH_SCALE:
        return fabs(value - 1) < 0.01 ||
               spi_fail(error, "a joint is scaled by %g; apply the scale before exporting", value);
    }
    return true;
}

static bool read_frame(const motion *take, spi_bone_transform *bones, spi_error *error) {
    size_t count = 0;
    spi_bvh_text_goes_on(take->scanner);
    for (size_t i = 0; i < take->clip->skeleton.bone_count; i++) {
        const bvh_joint *joint = &take->joints[i];
        memcpy(bones[i].position, joint->offset, sizeof joint->offset);
        bones[i].rotation[3] = 1;
        for (size_t c = 0; c < joint->channel_count; c++, count++) {
            double value = 0;
            if (!spi_bvh_line_goes_on(take->scanner)) {
                return refuse_count(take, count, error);
            }
            if (!spi_bvh_next_number(take->scanner, "a number", &value, error) ||
                !apply_channel(joint->channels[c], value, &bones[i], error)) {
                return false;
            }
        }
    }
    size_t extra = spi_bvh_skip_line(take->scanner);
    return extra == 0 || refuse_count(take, count + extra, error);
}

/* Some exporters give every joint position channels and leave them at 0, meaning the offset. */
static void restore_offset(spi_clip *clip, int bone, const bvh_joint *joint) {
    for (size_t frame = 0; frame < clip->frame_count; frame++) {
        if (glms_vec3_norm2(spi_clip_position(clip, frame, bone)) > 0) {
            return;
        }
    }
    for (size_t frame = 0; frame < clip->frame_count; frame++) {
        memcpy(spi_clip_frame(clip, frame)[bone].position, joint->offset, sizeof joint->offset);
    }
}

static bool read_motion(spi_bvh_scanner *scanner, spi_clip *clip, const bvh_joint *joints,
                        spi_error *warning, spi_error *error) {
    motion take = {scanner, joints, clip};
    for (size_t i = 0; i < clip->skeleton.bone_count; i++) {
        take.channel_count += joints[i].channel_count;
    }
    if (!read_timing(&take, error)) {
        return false;
    }
    size_t frame_count = count_frames(&take);
    if (frame_count == 0) {
        return spi_fail(error, "no frames follow; the file holds only a skeleton");
    }
    if (!spi_clip_add_frames(clip, frame_count, error)) {
        return false;
    }
    for (size_t frame = 0; frame < frame_count; frame++) {
        if (!read_frame(&take, spi_clip_frame(clip, frame), error)) {
            return false;
        }
    }
    for (size_t i = 0; i < clip->skeleton.bone_count; i++) {
        restore_offset(clip, (int)i, &joints[i]);
    }
    for (size_t frame = 0; frame < frame_count; frame++) {
        spi_clip_compose_frame(clip, frame);
    }
    clip->first_frame = spi_count_reference_frames(clip);
    if (take.declared_frames > (double)frame_count + max_miscount) {
        spi_fail(warning, "it has only %zu of the %.0f frames that it declares; was it cut off?",
                 frame_count, take.declared_frames);
    }
    return true;
}

static bool read_text(const char *text, size_t size, spi_clip *clip, spi_error *warning,
                      spi_error *error) {
    spi_bvh_scanner scanner = {text, text + size, .line = 1};
    bvh_joint *joints = spi_allocate_zeroed(NULL, SPI_CLIP_MAX_BONES, sizeof *joints);
    bool done = false;
    if (!joints) {
        spi_fail(error, "there is no memory for the skeleton");
    } else {
        done = read_hierarchy(&scanner, clip, joints, error) &&
               read_motion(&scanner, clip, joints, warning, error);
    }
    if (!done) {
        spi_error_locate(error, "line %zu", scanner.line);
        spi_clip_free(clip);
    }
    spi_release(NULL, joints);
    return done;
}

bool spi_bvh_read(const void *bytes, size_t size, spi_clip *clip, spi_error *warning,
                  spi_error *error) {
    *clip = (spi_clip){0};
    spi_buffer text = {0};
    spi_error cause;
    bool done =
        spi_decode_text(bytes, size, &text, &cause)
            ? read_text((const char *)text.bytes, text.size, clip, warning, error)
            : spi_fail(error, "%s if it is BVH, or else export it as glTF or FBX", cause.message);
    spi_buffer_free(&text);
    return done;
}
