#include "client/calibration/clip_input.h"

#include "base/memory.h"
#include "client/clips/motion/geometry.h"
#include "client/sdk/sized.h"
#include "core/model/limits.h"
#include "core/model/name.h"
#include "core/model/profile_spec.h"

enum {
    MAX_BOXES = 16384
};

/* Seconds from one frame to the next. */
static const double SHORTEST_FRAME = 0.001;
static const double LONGEST_FRAME = 1;

static sp_status check_list(const void *items, size_t count, int limit, const char *what,
                            spi_error *error) {
    if (spi_list_check(items, count, limit, what, error)) {
        return SP_OK;
    }
    return count > (size_t)limit ? SP_OVER_LIMIT : SP_BAD_COMMAND;
}

/* NaN is not. */
static bool is_within_reach(const float place[3]) {
    return hypotf(hypotf(place[0], place[1]), place[2]) < SPI_CLIP_FARTHEST;
}

static sp_status read_body(spi_clip_body *body, const sp_character *given, spi_error *error) {
    if ((unsigned)given->up_axis > SP_AXIS_Z) {
        return spi_refuse(error, SP_BAD_COMMAND, "up_axis is %d, which is no sp_axis",
                          (int)given->up_axis);
    }
    bool has_up = given->up_axis != SP_AXIS_DEFAULT;
    *body = (spi_clip_body){.meters_per_unit = given->meters_per_unit,
                            .has_up = has_up,
                            .up = has_up ? (int)given->up_axis - SP_AXIS_X : 0};
    return spi_amount_check(given->meters_per_unit, "meters_per_unit", error) ? SP_OK
                                                                              : SP_BAD_COMMAND;
}

static sp_status read_bone(spi_clip *model, const char *name, int32_t parent, spi_error *error) {
    size_t bone = model->skeleton.bone_count;
    if (parent < SPI_CLIP_NO_PARENT || parent >= (int32_t)bone) {
        return spi_refuse(error, SP_BAD_COMMAND,
                          "bone %zu has the parent %d; put each bone after its parent, and give a "
                          "root -1",
                          bone, parent);
    }
    if (name && !spi_clip_add_bone(model, name, strlen(name), parent, error)) {
        return SP_NO_MEMORY;
    }
    /* A file's names are mended, but an engine could not find its bone by a mended name. */
    if (!name || strcmp(name, model->skeleton.names[bone]) != 0) {
        return spi_refuse(error, SP_BAD_BONE_NAME,
                          "bone %zu needs a name of 1 to %d bytes of printable UTF-8, other than "
                          "\"None\"",
                          bone, SPI_CLIP_MAX_NAME_SIZE);
    }
    return SP_OK;
}

static sp_status read_bones(spi_clip *model, const sp_character *given, spi_error *error) {
    if (given->bone_count == 0 || !given->parents) {
        return spi_refuse(error, SP_BAD_COMMAND,
                          "the character has no skeleton; give bone_names, parents and bone_count");
    }
    sp_status status =
        check_list(given->bone_names, given->bone_count, SPI_CLIP_MAX_BONES, "bones", error);
    for (size_t i = 0; status == SP_OK && i < given->bone_count; i++) {
        status = read_bone(model, given->bone_names[i], given->parents[i], error);
    }
    return status;
}

static sp_status read_box(spi_skeleton *skeleton, const sp_character *given, size_t index,
                          spi_error *error) {
    sp_mesh_box box;
    if (!spi_sized_read_item(SPI_LAYOUT(sp_mesh_box), given->boxes, index, &box, error)) {
        return SP_BAD_COMMAND;
    }
    if (box.bone >= skeleton->bone_count) {
        return spi_refuse(error, SP_BAD_COMMAND, "it hangs from bone %u, but there are only %zu",
                          box.bone, skeleton->bone_count);
    }
    if (!is_within_reach(box.least) || !is_within_reach(box.greatest)) {
        return spi_refuse(error, SP_NOT_FINITE, "a corner is too far out or not finite");
    }
    spi_bone_box_take_in(&skeleton->boxes[box.bone], box.least);
    spi_bone_box_take_in(&skeleton->boxes[box.bone], box.greatest);
    return SP_OK;
}

static sp_status read_boxes(spi_skeleton *skeleton, const sp_character *given, spi_error *error) {
    skeleton->boxes = spi_allocate_zeroed(NULL, skeleton->bone_count, sizeof *skeleton->boxes);
    if (!skeleton->boxes) {
        return spi_refuse(error, SP_NO_MEMORY, "there is no memory for the skeleton");
    }
    sp_status status = check_list(given->boxes, given->box_count, MAX_BOXES, "boxes", error);
    for (size_t i = 0; status == SP_OK && i < given->box_count; i++) {
        if ((status = read_box(skeleton, given, i, error)) != SP_OK) {
            spi_error_locate(error, "boxes[%zu]", i);
        }
    }
    return status;
}

static bool read_transform(spi_bone_transform *bone, const float *position, const float *rotation) {
    versors turn = {{rotation[0], rotation[1], rotation[2], rotation[3]}};
    float length = glms_quat_norm(turn);
    *bone = spi_transform_of(spi_vector(position[0], position[1], position[2]),
                             glms_quat_normalize(turn));
    return is_within_reach(position) && isnormal(length);
}

static sp_status read_frames(spi_clip *clip, const sp_sampled_clip *given, spi_error *error) {
    size_t bone_count = clip->skeleton.bone_count;
    if (!spi_clip_add_frames(clip, given->frame_count, error)) {
        return given->frame_count > SPI_CLIP_MAX_TRANSFORMS / bone_count ? SP_OVER_LIMIT
                                                                         : SP_NO_MEMORY;
    }
    for (size_t i = 0; i < clip->frame_count * bone_count; i++) {
        if (!read_transform(&clip->transforms[i], given->positions + 3 * i,
                            given->rotations + 4 * i)) {
            return spi_refuse(error, SP_NOT_FINITE,
                              "in frame %zu, bone \"%s\" has a number that is too large or not "
                              "finite, or a rotation that is all zero; mend its keys",
                              i / bone_count, clip->skeleton.names[i % bone_count]);
        }
    }
    return SP_OK;
}

static sp_status read_motion(spi_clip *clip, const sp_sampled_clip *given, spi_error *error) {
    if (!spi_flags_check("flags", given->flags, SP_CLIP_CAPTURED, error)) {
        return SP_BAD_COMMAND;
    }
    if (given->frame_count == 0 || !given->positions || !given->rotations) {
        return spi_refuse(error, SP_BAD_COMMAND,
                          "it has no poses; give positions, rotations and frame_count");
    }
    clip->keyed = !(given->flags & SP_CLIP_CAPTURED);
    clip->frame_time = given->frame_count == 1 ? LONGEST_FRAME : given->frame_time;
    if (!(clip->frame_time >= SHORTEST_FRAME && clip->frame_time <= LONGEST_FRAME)) {
        return spi_refuse(error, SP_BAD_COMMAND, "frame_time is %g; give %g to %g seconds",
                          clip->frame_time, SHORTEST_FRAME, LONGEST_FRAME);
    }
    return read_frames(clip, given, error);
}

static sp_status check_name(const spi_clip_set *earlier, const char *name, spi_error *error) {
    if (!name || !name[0]) {
        return spi_refuse(error, SP_BAD_COMMAND, "it has no name; give the context of its plays");
    }
    for (size_t i = 0; i < earlier->clip_count; i++) {
        if (strcmp(earlier->clips[i].name, name) == 0) {
            return spi_refuse(error, SP_BAD_COMMAND, "clips[%zu] is named \"%s\" too; rename one",
                              i, name);
        }
    }
    return spi_name_check(name, "its name", error);
}

static sp_status read_clip(spi_clip_input *input, const sp_character *character, spi_error *error) {
    size_t index = input->set.clip_count;
    sp_sampled_clip given;
    sp_status status =
        spi_sized_read_item(SPI_LAYOUT(sp_sampled_clip), character->clips, index, &given, error)
            ? check_name(&input->set, given.name, error)
            : SP_BAD_COMMAND;
    if (status != SP_OK) {
        spi_error_locate(error, "clips[%zu]", index);
        return status;
    }
    spi_clip *clip = &input->set.clips[input->set.clip_count++];
    *clip = input->model;
    clip->name = spi_copy_text(NULL, given.name);
    if (!clip->name) {
        return spi_refuse(error, SP_NO_MEMORY, "there is no memory for the clips");
    }
    if ((status = read_motion(clip, &given, error)) != SP_OK) {
        spi_error_locate(error, "clip \"%s\"", given.name);
    }
    return status;
}

static sp_status read_clips(spi_clip_input *input, const sp_character *given, spi_error *error) {
    if (given->clip_count == 0) {
        return spi_refuse(error, SP_BAD_COMMAND, "the character has no clips; give at least one");
    }
    sp_status status = check_list(given->clips, given->clip_count, SPI_MAX_ACTIONS, "clips", error);
    if (status != SP_OK) {
        return status;
    }
    input->set.clips = spi_allocate_zeroed(NULL, given->clip_count, sizeof(spi_clip));
    if (!input->set.clips) {
        return spi_refuse(error, SP_NO_MEMORY, "there is no memory for the clips");
    }
    while (status == SP_OK && input->set.clip_count < given->clip_count) {
        status = read_clip(input, given, error);
    }
    return status;
}

sp_status spi_clip_input_read(spi_clip_input *input, const sp_character *character,
                              spi_error *error) {
    *input = (spi_clip_input){0};
    sp_status status = read_body(&input->model.body, character, error);
    status = status == SP_OK ? read_bones(&input->model, character, error) : status;
    status = status == SP_OK ? read_boxes(&input->model.skeleton, character, error) : status;
    return status == SP_OK ? read_clips(input, character, error) : status;
}

void spi_clip_input_free(spi_clip_input *input) {
    for (size_t i = 0; i < input->set.clip_count; i++) {
        input->set.clips[i].skeleton = (spi_skeleton){0};
        spi_clip_free(&input->set.clips[i]);
    }
    spi_release(NULL, input->set.clips);
    spi_clip_free(&input->model);
    *input = (spi_clip_input){0};
}
