/* Opens and closes a character. character.c has its frame. */
#include "base/memory.h"
#include "client/godot/extension/character.h"
#include "client/godot/extension/profile.h"

/* The node limits the rate itself, once it has allowed for blends. */
#define NO_RATE_LIMIT 100.0f

static bool enter_world(spi_gd_character *self, const spi_gd_variant *setup, sp_profile *profile,
                        spi_error *error) {
    spi_gd_variant settings = spi_gd_at(setup, "settings");
    bool joined = spi_gd_world_join(&self->member, &settings);
    spi_gd_free(&settings);
    if (!joined) {
        return spi_fail(error, "there is no memory for another character");
    }
    char *profile_name = spi_gd_text_at(setup, "profile_name");
    char *name = spi_gd_text_at(setup, "name");
    sp_client *client = self->member.client;
    uint64_t id = self->member.id;
    profile->name = profile_name;
    profile->flags = profile->foot_count > 0 ? SP_PROFILE_PLANT_FEET : 0;
    profile->max_rate = profile->max_crouch_rate = NO_RATE_LIMIT;
    self->speeds = spi_gd_speeds_complete(profile);
    bool entered =
        sp_define_profile(client, profile) == SP_OK &&
        sp_open(client, id, SP_WITH(sp_session, .profile = profile_name, .name = name)) == SP_OK &&
        sp_required_bones(client, id, &self->pose.names, &self->pose.count) == SP_OK;
    spi_release(NULL, profile_name);
    spi_release(NULL, name);
    return entered || spi_fail(error, "%s", sp_last_error(client));
}

static bool open_parts(spi_gd_character *self, const spi_gd_variant *setup,
                       const sp_profile *profile, spi_error *error) {
    spi_gd_variant layout = spi_gd_at(setup, "layout");
    self->mixer = spi_gd_bool_at(&layout, "is_tree") ? spi_gd_tree_new(&layout, &self->clips)
                                                     : spi_gd_player_new(&layout, &self->clips);
    spi_gd_free(&layout);
    self->plays.items =
        spi_allocate_zeroed(NULL, self->mixer ? self->mixer->head_count : 0, sizeof(spi_gd_play));
    self->legs = spi_allocate_zeroed(NULL, profile->foot_count, sizeof(spi_gd_leg));
    self->steps = (spi_gd_steps){&self->signals, &self->pose, &self->travel.placed, self->legs};
    if (!self->mixer || !self->plays.items || !self->legs ||
        !spi_gd_steps_open(&self->steps, profile)) {
        return spi_fail(error, "there is no memory for another character");
    }
    for (; self->leg_count < profile->foot_count; self->leg_count++) {
        spi_gd_leg_open(&self->legs[self->leg_count], &profile->feet[self->leg_count], &self->pose);
    }
    self->forward = spi_gd_vector_of(profile->forward);
    self->travel.height = profile->height;
    return true;
}

spi_gd_character *spi_gd_character_open(spi_gd_object node, const spi_gd_variant *setup,
                                        spi_error *error) {
    spi_gd_variant resource = spi_gd_at(setup, "profile");
    spi_gd_variant skeleton = spi_gd_at(setup, "skeleton");
    spi_gd_profile *profile = spi_gd_profile_read(&resource);
    spi_gd_character *self = profile ? spi_allocate(NULL, sizeof *self) : NULL;
    if (self) {
        *self = (spi_gd_character){
            .member = {spi_gd_character_hear, spi_gd_character_after_frame},
            .signals = {node, (int64_t)spi_gd_number_at(setup, "session"), .seconds = 1},
            .clips = {node},
            .travel = {spi_gd_at(setup, "body")},
            .pose = {spi_gd_to_object(&skeleton),
                     spi_gd_transform_at(&resource, "skeleton_transform")},
            .rate.value = 1};
    } else {
        spi_fail(error, "there is no memory for another character");
    }
    if (self && !(enter_world(self, setup, &profile->spec, error) &&
                  spi_gd_pose_open(&self->pose, &profile->spec, error) &&
                  open_parts(self, setup, &profile->spec, error))) {
        spi_gd_character_close(self);
        self = NULL;
    }
    spi_gd_profile_free(profile);
    spi_gd_free(&skeleton);
    spi_gd_free(&resource);
    return self;
}

void spi_gd_character_close(spi_gd_character *character) {
    if (!character) {
        return;
    }
    if (character->mixer) {
        character->mixer->drive(character->mixer, 0);
        character->mixer->free(character->mixer);
    }
    spi_gd_world_leave(&character->member);
    spi_gd_clips_free(&character->clips);
    spi_gd_steps_free(&character->steps);
    spi_gd_pose_free(&character->pose);
    spi_gd_free(&character->travel.body);
    spi_release(NULL, character->plays.items);
    spi_release(NULL, character->legs);
    spi_release(NULL, character);
}
