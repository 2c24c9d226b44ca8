/* Snapshots: those that a game submits, and those that we gather from its pose source. */
#include <assert.h>
#include <string.h>

#include "client/sdk/client.h"
#include "client/sdk/sized.h"

static const sp_component IDENTITY = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
static const sp_bone IDENTITY_BONE = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};

static_assert(sizeof(sp_component) == SPI_COMPONENT_COUNT * sizeof(double) &&
                  offsetof(sp_component, rotation) == SPI_COMPONENT_ROTATION * sizeof(double) &&
                  offsetof(sp_component, scale) == SPI_COMPONENT_SCALE * sizeof(double),
              "a component is laid out as on the wire");

/* Copies a component into `transform`, which the pose then borrows. */
static void place(spi_snapshot *pose, double transform[SPI_COMPONENT_COUNT],
                  const sp_component *component) {
    pose->component = memcpy(transform, component, sizeof *component);
    pose->component_count = SPI_COMPONENT_COUNT;
}

/* Of `command`, only the snapshot need be set. */
static sp_status submit(sp_client *client, spi_character *character, spi_command *command) {
    const spi_snapshot *pose = &command->snapshot;
    spi_bone_map map;
    command->kind = SPI_COMMAND_SNAPSHOT;
    command->bones = &map;
    sp_status status =
        spi_snapshot_check(pose, character->profile, &character->watermark, &map, &client->error);
    if (status == SP_OK) {
        status = spi_client_run(client, character, command);
    }
    if (status == SP_OK) {
        spi_watermark_move(&character->watermark, pose->time);
        if (client->remote) { /* only for the world after this one */
            character->scale = spi_snapshot_scale(pose, character->profile);
        }
    }
    command->bones = NULL;
    return status;
}

/* Of 0 or -0, which differ only in the highest bit. */
static bool all_zero(const double *numbers, size_t count) {
    uint64_t bits[4] = {0};
    memcpy(bits, numbers, count * sizeof *numbers);
    return (bits[0] | bits[1] | bits[2] | bits[3]) << 1 == 0;
}

static void fill_defaults(double transform[SPI_COMPONENT_COUNT]) {
    if (all_zero(transform + SPI_COMPONENT_ROTATION, SPI_COUNT(IDENTITY.rotation))) {
        memcpy(transform + SPI_COMPONENT_ROTATION, IDENTITY.rotation, sizeof IDENTITY.rotation);
    }
    if (all_zero(transform + SPI_COMPONENT_SCALE, SPI_COUNT(IDENTITY.scale))) {
        memcpy(transform + SPI_COMPONENT_SCALE, IDENTITY.scale, sizeof IDENTITY.scale);
    }
}

static sp_status submit_given(sp_client *client, spi_character *character,
                              const sp_snapshot *given) {
    sp_snapshot own;
    if (!spi_sized_read(SPI_LAYOUT(sp_snapshot), given, &own, &client->error)) {
        return SP_BAD_COMMAND;
    }
    size_t bones = own.bone_count;
    spi_command command;
    command.snapshot = (spi_snapshot){
        .time = own.time,
        .applied_rate = own.applied_rate,
        .footing = own.footing,
        .bone_names = own.bone_names,
        .bone_name_count = own.bone_names ? bones : 0,
        .positions = own.positions,
        .position_count = own.positions ? 3 * bones : 0,
        .rotations = own.rotations,
        .rotation_count = own.rotations ? 4 * bones : 0,
        .scales = own.scales,
        .scale_count = own.scales ? 3 * bones : 0,
    };
    double transform[SPI_COMPONENT_COUNT];
    if (own.component) {
        place(&command.snapshot, transform, own.component);
        fill_defaults(transform);
    }
    return submit(client, character, &command);
}

SPI_HOT static sp_status submit_snapshot(sp_client *client, uint64_t character,
                                         const sp_snapshot *snapshot) {
    spi_character *open = spi_client_find(client, character);
    if (!open) {
        return spi_client_refuse_stranger(client, character);
    }
    return spi_client_blame(client, character, submit_given(client, open, snapshot));
}

sp_status sp_submit_snapshot(sp_client *client, uint64_t character, const sp_snapshot *snapshot) {
    return submit_snapshot(client, character, snapshot);
}

/* Takes over `bones` if it succeeds. With none, it unbinds. */
static sp_status set_source(sp_client *client, spi_character *character, sp_pose_source source,
                            int32_t *bones) {
    spi_command command = {SPI_COMMAND_POSE_SOURCE, .pose_source_bound = bones != NULL};
    sp_status status = spi_client_run(client, character, &command);
    if (status == SP_OK) {
        spi_release(&client->allocator, character->source_bones);
        character->source = source;
        character->source_bones = bones;
    }
    return status;
}

static sp_status find_bones(const sp_pose_source *source, const spi_profile *profile,
                            int32_t *bones, spi_error *error) {
    for (size_t bone = 0; bone < profile->bone_count; bone++) {
        bones[bone] = source->find_bone(source->user, profile->bones[bone]);
        if (bones[bone] < 0) {
            return spi_refuse_missing_bone(profile, bone, error);
        }
    }
    return SP_OK;
}

static sp_status bind_source(sp_client *client, spi_character *character,
                             const sp_pose_source *given) {
    const spi_profile *profile = character->profile;
    sp_pose_source source;
    if (!spi_sized_read(SPI_LAYOUT(sp_pose_source), given, &source, &client->error)) {
        return SP_BAD_COMMAND;
    }
    if (!source.find_bone || !source.read_bone || !source.read_component) {
        return spi_refuse(&client->error, SP_BAD_COMMAND,
                          "a pose source needs find_bone, read_bone and read_component; give all");
    }
    if (profile->bone_count == 0) {
        return spi_refuse(&client->error, SP_MISSING_BONE,
                          "profile \"%s\" requires no bone, so there is no pose to gather; give it "
                          "a skeleton or regions, or call sp_submit_snapshot",
                          profile->name);
    }
    int32_t *bones = spi_allocate_zeroed(&client->allocator, profile->bone_count, sizeof *bones);
    if (!bones) {
        return spi_refuse_memory(&client->error, "to bind a pose source");
    }
    sp_status status = find_bones(&source, profile, bones, &client->error);
    if (status == SP_OK) {
        status = set_source(client, character, source, bones);
    }
    if (status != SP_OK) {
        spi_release(&client->allocator, bones);
    }
    return status;
}

sp_status sp_bind_pose_source(sp_client *client, uint64_t character, const sp_pose_source *source) {
    spi_character *open = spi_client_find(client, character);
    if (!open) {
        return spi_client_refuse_stranger(client, character);
    }
    return spi_client_blame(client, character, bind_source(client, open, source));
}

sp_status sp_unbind_pose_source(sp_client *client, uint64_t character) {
    spi_character *open = spi_client_find(client, character);
    if (!open) {
        return spi_client_refuse_stranger(client, character);
    }
    if (!open->source_bones) {
        return SP_OK;
    }
    return spi_client_blame(client, character, set_source(client, open, (sp_pose_source){0}, NULL));
}

/* Stores one part of a bone's transform, and returns whether it is other than `identity`. */
static bool store(float *to, const float *part, const float *identity, size_t width) {
    bool differs = false;
    for (size_t i = 0; i < width; i++) {
        to[i] = part[i];
        differs |= part[i] != identity[i];
    }
    return differs;
}

/* Rotations and scales that the source leaves as they start are not sent. */
static sp_status gather(sp_client *client, const spi_character *character, spi_snapshot *pose) {
    size_t count = character->profile->bone_count;
    float *positions = (void *)spi_buffer_reserve(&client->pose, count * sizeof(sp_bone));
    if (!positions) {
        return spi_refuse_memory(&client->error, "to gather a pose");
    }
    float *rotations = positions + 3 * count;
    float *scales = rotations + 4 * count;
    bool rotated = false;
    bool scaled = false;
    for (size_t i = 0; i < count; i++) {
        sp_bone bone = IDENTITY_BONE;
        const sp_pose_source *source = &character->source;
        if (!source->read_bone(source->user, character->source_bones[i], &bone)) {
            return spi_refuse_missing_bone(character->profile, i, &client->error);
        }
        memcpy(positions + 3 * i, bone.position, sizeof bone.position);
        rotated |= store(rotations + 4 * i, bone.rotation, IDENTITY_BONE.rotation, 4);
        scaled |= store(scales + 3 * i, bone.scale, IDENTITY_BONE.scale, 3);
    }
    *pose = (spi_snapshot){
        .positions = positions,
        .position_count = 3 * count,
        .rotations = rotated ? rotations : NULL,
        .rotation_count = rotated ? 4 * count : 0,
        .scales = scaled ? scales : NULL,
        .scale_count = scaled ? 3 * count : 0,
    };
    return SP_OK;
}

static sp_status submit_from_source(sp_client *client, spi_character *character) {
    if (!character->source_bones) {
        return spi_refuse(&client->error, SP_BAD_COMMAND,
                          "no pose source is bound; call sp_bind_pose_source first");
    }
    spi_command command;
    sp_status status = gather(client, character, &command.snapshot);
    if (status != SP_OK) {
        return status;
    }
    sp_component component = IDENTITY;
    const sp_pose_source *source = &character->source;
    command.snapshot.time = source->read_component(source->user, &component);
    command.snapshot.applied_rate =
        source->read_applied_rate ? source->read_applied_rate(source->user) : 0;
    command.snapshot.footing =
        source->read_footing ? source->read_footing(source->user) : SP_FOOTING_UNKNOWN;
    double transform[SPI_COMPONENT_COUNT];
    place(&command.snapshot, transform, &component);
    return submit(client, character, &command);
}

sp_status sp_bones_final(sp_client *client, uint64_t character) {
    spi_character *open = spi_client_find(client, character);
    if (!open) {
        return spi_client_refuse_stranger(client, character);
    }
    return spi_client_blame(client, character, submit_from_source(client, open));
}
