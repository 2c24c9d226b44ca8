/* The functions of sixphase_calibrate.h. */
#include "base/memory.h"
#include "client/calibration/calibration.h"
#include "client/calibration/clip_input.h"
#include "client/calibration/gait_blend.h"
#include "client/calibration/required_bones.h"
#include "client/sdk/profile_input.h"
#include "client/sdk/sized.h"

struct sp_calibration {
    sp_status status;
    spi_error error;
    spi_clip_input input; /* whose bones' names the rig borrows */
    spi_calibration measured;
    sp_profile profile;
    sp_clip_footfall **footfalls; /* of each clip */
};

static const char NO_MEMORY[] = "there is no memory for the calibration";

/* What was described, and for the rest what was found. */
static sp_profile complete_rig(sp_profile rig, const sp_profile *described) {
    rig.height = described->height != 0 ? described->height : rig.height;
    if (described->meters_per_unit != 0) {
        rig.meters_per_unit = described->meters_per_unit;
    }
    if (described->forward[0] != 0 || described->forward[1] != 0 || described->forward[2] != 0) {
        memcpy(rig.forward, described->forward, sizeof rig.forward);
    }
    if (described->region_count > 0) {
        rig.regions = described->regions;
        rig.region_count = described->region_count;
    }
    if (described->region_count > 0 || described->foot_count > 0) {
        rig.feet = described->feet;
        rig.foot_count = described->foot_count;
    }
    return rig;
}

static sp_status describe_rig(sp_calibration *self, const sp_profile *given) {
    sp_profile described;
    if (!spi_sized_read(SPI_LAYOUT(sp_profile), given, &described, &self->error)) {
        return SP_BAD_PROFILE;
    }
    sp_profile rig = complete_rig(self->measured.rig.profile, &described);
    rig.name = "rig";
    spi_profile *checked = NULL;
    sp_status status = spi_profile_from_struct(&rig, NULL, &checked, &self->error);
    if (status != SP_OK) {
        return status;
    }
    spi_calibration_describe(&self->measured, checked);
    bool fits = spi_profile_check_bones(checked, &self->input.model.skeleton, &self->error);
    spi_profile_release(checked);
    return fits ? SP_OK : SP_MISSING_BONE;
}

static sp_status measure(sp_calibration *self, const sp_profile *rig) {
    const spi_clip_set *set = &self->input.set;
    if (!spi_calibration_begin(&self->measured, set, &self->error)) {
        return SP_BAD_COMMAND;
    }
    sp_status status = rig ? describe_rig(self, rig) : SP_OK;
    for (size_t i = 0; status == SP_OK && i < set->clip_count; i++) {
        bool added = spi_calibration_add(&self->measured, &set->clips[i], NULL, &self->error);
        status = added ? SP_OK : SP_BAD_COMMAND;
    }
    return status;
}

static sp_clip_footfall *publish_footfalls(const spi_clip_footfalls *found) {
    sp_clip_footfall *items = spi_allocate_zeroed(NULL, found->count, sizeof *items);
    for (size_t i = 0; items && i < found->count; i++) {
        const spi_clip_footfall *each = &found->items[i];
        items[i] = (sp_clip_footfall){sizeof *items, each->kind, each->foot, (float)each->time,
                                      each->strength};
    }
    return items;
}

/* With the rig that the clips were measured with. What was found of its size is rounded. */
static sp_profile profile_of(const spi_calibration *measured) {
    const sp_profile *found = &measured->rig.profile;
    sp_profile used = measured->figure;
    used.height = used.height == found->height ? 0 : used.height;
    used.meters_per_unit =
        used.meters_per_unit == found->meters_per_unit ? 0 : used.meters_per_unit;
    return complete_rig(spi_calibration_profile(measured), &used);
}

static sp_status publish(sp_calibration *self) {
    const spi_calibration *measured = &self->measured;
    self->profile = profile_of(measured);
    self->footfalls = spi_allocate_zeroed(NULL, measured->clip_count, sizeof(void *));
    bool whole = self->footfalls != NULL;
    for (size_t i = 0; whole && i < measured->clip_count; i++) {
        self->footfalls[i] = publish_footfalls(&measured->clips[i].footfalls);
        whole = self->footfalls[i] != NULL;
    }
    return whole ? SP_OK : spi_refuse(&self->error, SP_NO_MEMORY, NO_MEMORY);
}

static sp_status calibrate(sp_calibration *self, const sp_character *given) {
    sp_character character;
    if (!spi_sized_read(SPI_LAYOUT(sp_character), given, &character, &self->error)) {
        return SP_BAD_COMMAND;
    }
    sp_status status = spi_clip_input_read(&self->input, &character, &self->error);
    status = status == SP_OK ? measure(self, character.rig) : status;
    return status == SP_OK ? publish(self) : status;
}

sp_calibration *sp_calibrate(const sp_character *character) {
    sp_calibration *self = spi_allocate_zeroed(NULL, 1, sizeof *self);
    if (self && (self->status = calibrate(self, character)) == SP_OK) {
        /* A clip that had no vote on the rig may have said why. */
        self->error.message[0] = '\0';
    }
    return self;
}

void sp_calibration_free(sp_calibration *calibration) {
    if (!calibration) {
        return;
    }
    for (size_t i = 0; calibration->footfalls && i < calibration->measured.clip_count; i++) {
        spi_release(NULL, calibration->footfalls[i]);
    }
    spi_release(NULL, calibration->footfalls);
    spi_calibration_free(&calibration->measured);
    spi_clip_input_free(&calibration->input);
    spi_release(NULL, calibration);
}

const char *sp_calibration_error(const sp_calibration *calibration) {
    return calibration ? calibration->error.message : NO_MEMORY;
}

static sp_status status_of(const sp_calibration *self) {
    return self ? self->status : SP_NO_MEMORY;
}

/* Fills a struct of the caller's release, and leaves its size as it is. */
static sp_status hand_over(sp_calibration *self, spi_layout layout, const void *ours,
                           void *theirs) {
    if (!theirs) {
        return spi_refuse(&self->error, SP_BAD_COMMAND, "the %s to fill is NULL", layout.name);
    }
    uint32_t size = spi_sized_size(theirs);
    if (!spi_sized_check(layout, "size", size, &self->error)) {
        return SP_BAD_COMMAND;
    }
    spi_sized_copy(theirs, size, ours, layout.size);
    memcpy(theirs, &size, sizeof size);
    return SP_OK;
}

sp_status sp_calibration_profile(sp_calibration *calibration, sp_profile *profile) {
    if (status_of(calibration) != SP_OK) {
        return status_of(calibration);
    }
    return hand_over(calibration, SPI_LAYOUT(sp_profile), &calibration->profile, profile);
}

static sp_measured_clip measured_clip(const sp_calibration *self, size_t index) {
    const spi_calibrated_clip *each = &self->measured.clips[index];
    spi_gait_blend blend = spi_gait_blend_of(&self->profile, each);
    return (sp_measured_clip){.ground_speed = each->pace.ground_speed,
                              .travel_speed = each->pace.travel_speed,
                              .gait = blend.gait,
                              .crouch = blend.crouch,
                              .confidence = each->hits.confidence,
                              .footfalls = self->footfalls[index],
                              .footfall_count = each->footfalls.count,
                              .hits = each->hits.items,
                              .hit_count = each->hits.count,
                              .strikes = each->strikes.items,
                              .strike_count = each->strikes.count};
}

sp_status sp_calibration_clip(sp_calibration *calibration, size_t index, sp_measured_clip *clip) {
    if (status_of(calibration) != SP_OK) {
        return status_of(calibration);
    }
    if (index >= calibration->measured.clip_count) {
        return spi_refuse(&calibration->error, SP_BAD_COMMAND,
                          "there is no clip %zu; the character has %zu, counted from 0", index,
                          calibration->measured.clip_count);
    }
    sp_measured_clip ours = measured_clip(calibration, index);
    return hand_over(calibration, SPI_LAYOUT(sp_measured_clip), &ours, clip);
}
