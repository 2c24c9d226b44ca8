#include "client/godot/extension/calibrator.h"

#include "base/memory.h"
#include "client/godot/extension/classes.h"
#include "client/godot/extension/findings.h"
#include "client/godot/extension/profile.h"

/* It owns all that its lists point to. */
typedef struct calibrator {
    spi_buffer names;   /* char * */
    spi_buffer parents; /* int32_t */
    spi_buffer boxes;   /* sp_mesh_box */
    spi_buffer clips;   /* sp_sampled_clip */
    size_t bone_count;
    bool lacks_memory;
} calibrator;

static void free_clip(const sp_sampled_clip *clip) {
    spi_release(NULL, (void *)clip->name);
    spi_release(NULL, (void *)clip->positions);
    spi_release(NULL, (void *)clip->rotations);
}

static spi_gd_variant add_bone(void *instance, const spi_gd_variant *const *arguments) {
    calibrator *self = instance;
    if (self->clips.size > 0) {
        spi_gd_error("a bone came after a clip, which has no pose for it; add the bones first");
        return (spi_gd_variant){0};
    }
    char *name = spi_gd_to_text(arguments[0]);
    int32_t parent = (int32_t)spi_gd_to_number(arguments[1]);
    if (name && spi_buffer_append(&self->parents, &parent, sizeof parent) &&
        spi_buffer_append(&self->names, (const void *)&name, sizeof name)) {
        self->bone_count++;
    } else {
        spi_release(NULL, name);
        self->lacks_memory = true;
    }
    return (spi_gd_variant){0};
}

static spi_gd_variant add_box(void *instance, const spi_gd_variant *const *arguments) {
    calibrator *self = instance;
    spi_gd_vector least = spi_gd_to_vector(arguments[1]);
    spi_gd_vector greatest = spi_gd_to_vector(arguments[2]);
    sp_mesh_box box = {sizeof box,
                       (uint32_t)(int64_t)spi_gd_to_number(arguments[0]),
                       {least.x, least.y, least.z},
                       {greatest.x, greatest.y, greatest.z}};
    self->lacks_memory |= !spi_buffer_append(&self->boxes, &box, sizeof box);
    return (spi_gd_variant){0};
}

/* Takes the poses apart as pose.c does in a game, so that an offset means the same in both. */
static bool read_poses(sp_sampled_clip *clip, const spi_gd_variant *poses, size_t count) {
    spi_gd_vector *positions = spi_allocate_zeroed(NULL, count, sizeof *positions);
    spi_gd_turn *rotations = spi_allocate_zeroed(NULL, count, sizeof *rotations);
    clip->positions = (const float *)positions;
    clip->rotations = (const float *)rotations;
    for (size_t i = 0; positions && rotations && i < count; i++) {
        spi_gd_variant item = spi_gd_item(poses, i);
        spi_gd_transform pose = spi_gd_to_transform(&item);
        spi_gd_free(&item);
        positions[i] = pose.origin;
        rotations[i] = spi_gd_rotation_of(&pose);
    }
    return positions && rotations;
}

static spi_gd_variant add_clip(void *instance, const spi_gd_variant *const *arguments) {
    calibrator *self = instance;
    size_t count = spi_gd_size(arguments[2]);
    sp_sampled_clip clip = {sizeof clip, .name = spi_gd_to_text(arguments[0]),
                            .frame_count = self->bone_count > 0 ? count / self->bone_count : 0,
                            .frame_time = spi_gd_to_number(arguments[1])};
    if (!clip.name || !read_poses(&clip, arguments[2], count) ||
        !spi_buffer_append(&self->clips, &clip, sizeof clip)) {
        free_clip(&clip);
        self->lacks_memory = true;
    }
    return (spi_gd_variant){0};
}

static sp_character character_of(const calibrator *self, const sp_profile *rig) {
    return (sp_character){.size = sizeof(sp_character),
                          .up_axis = SP_AXIS_Y,
                          .meters_per_unit = 1,
                          .bone_names = (const char *const *)self->names.bytes,
                          .parents = (const int32_t *)self->parents.bytes,
                          .bone_count = self->bone_count,
                          .boxes = (const sp_mesh_box *)self->boxes.bytes,
                          .box_count = self->boxes.size / sizeof(sp_mesh_box),
                          .clips = (const sp_sampled_clip *)self->clips.bytes,
                          .clip_count = self->clips.size / sizeof(sp_sampled_clip),
                          .rig = rig};
}

static spi_gd_variant measure(void *instance, const spi_gd_variant *const *arguments) {
    calibrator *self = instance;
    spi_gd_profile *rig = spi_gd_profile_read(arguments[0]);
    sp_character character = character_of(self, rig ? &rig->spec : NULL);
    sp_calibration *calibration = rig && !self->lacks_memory ? sp_calibrate(&character) : NULL;
    spi_gd_variant findings = spi_gd_findings_of(calibration, character.clip_count);
    sp_calibration_free(calibration);
    spi_gd_profile_free(rig);
    return findings;
}

static void end(void *instance) {
    calibrator *self = instance;
    sp_character character = character_of(self, NULL);
    for (size_t i = 0; i < character.bone_count; i++) {
        spi_release(NULL, (void *)character.bone_names[i]);
    }
    for (size_t i = 0; i < character.clip_count; i++) {
        free_clip(&character.clips[i]);
    }
    spi_buffer_free(&self->names);
    spi_buffer_free(&self->parents);
    spi_buffer_free(&self->boxes);
    spi_buffer_free(&self->clips);
}

void spi_gd_register_calibrator(void) {
    static const spi_gd_method METHODS[] = {
        {"add_bone", 2, add_bone},
        {"add_box", 3, add_box},
        {"add_clip", 3, add_clip},
        {"measure", 1, measure},
    };
    static const spi_gd_class CLASS = {
        .name = "SixphaseCalibrator",
        .parent = "RefCounted",
        .help = "The native half of [SixphaseCalibration]. Use that class instead.",
        .methods = METHODS,
        .method_count = SPI_COUNT(METHODS),
        .instance_size = sizeof(calibrator),
        .end = end};
    spi_gd_register_class(&CLASS);
}
