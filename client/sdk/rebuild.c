#include "client/sdk/rebuild.h"

static sp_status run(spi_backend *backend, spi_character *character, spi_command command,
                     spi_error *error) {
    command.character = character->id;
    command.checked_for = character->profile;
    return backend->run(backend, character, &command, error);
}

bool spi_rebuild_profile(sp_client *client, spi_backend *backend, spi_profile *profile) {
    bool defined = backend->define(backend, profile, NULL) == SP_OK;
    for (spi_link *link = client->timelines.lessons.by_last_use.first; link; link = link->next) {
        const spi_kept_lesson *kept = SPI_LIST_ITEM(link, spi_kept_lesson, by_last_use);
        if (defined && kept->profile == profile->serial) {
            spi_action_spec_room room;
            spi_lesson_spec lesson = spi_lesson_to_spec(&kept->lesson, &profile->spec, &room);
            defined =
                backend->run(backend, NULL, &(spi_command){SPI_COMMAND_LESSON, .lesson = &lesson},
                             NULL) == SP_OK;
        }
    }
    return defined;
}

bool spi_rebuild_session(spi_backend *backend, spi_character *character) {
    const spi_measurement *measured = &character->totals.measured;
    spi_command open = {SPI_COMMAND_OPEN,
                        .open = {character->profile->name, character->name, character->preview,
                                 measured->ground_speed, measured->confidence}};
    spi_command bind = {SPI_COMMAND_POSE_SOURCE, .pose_source_bound = true};
    character->rebuilt = true;
    character->knocks = false;
    character->owes_windows = character->timeline && character->timeline->windows.open_count > 0;
    for (size_t i = 0; character->owes_windows && i < character->timeline->windows.open_count;
         i++) {
        character->timeline->windows.open[i].resumed = false;
    }
    return run(backend, character, open, NULL) == SP_OK &&
           (!character->source_bones || run(backend, character, bind, NULL) == SP_OK);
}

static bool is_current(const sp_client *client, const spi_profile *profile) {
    return spi_table_find(&client->profiles, spi_name_key(profile->name)) == profile;
}

static spi_key key_of(const spi_profile *profile) {
    return spi_id_key((uintptr_t)profile);
}

/* Lists together the characters of each definition that has since been replaced. */
static bool group_outdated(sp_client *client, spi_table *groups) {
    spi_character *character = NULL;
    for (size_t cursor = 0; (character = spi_table_next(&client->characters, &cursor));) {
        character->next_alike = spi_table_find(groups, key_of(character->profile));
        if (!is_current(client, character->profile) &&
            !spi_table_put(groups, key_of(character->profile), character)) {
            return false;
        }
    }
    return true;
}

/* In the order of the characters: that of the groups depends on where their profiles lie. */
static bool reopen_outdated(sp_client *client, spi_backend *backend, spi_table *groups) {
    const spi_character *character = NULL;
    for (size_t cursor = 0; (character = spi_table_next(&client->characters, &cursor));) {
        spi_character *alike = spi_table_remove(groups, key_of(character->profile));
        if (alike && !spi_rebuild_profile(client, backend, alike->profile)) {
            return false;
        }
        for (; alike; alike = alike->next_alike) {
            if (!spi_rebuild_session(backend, alike)) {
                return false;
            }
        }
    }
    return true;
}

static bool reopen_current(sp_client *client, spi_backend *backend) {
    spi_profile *profile = NULL;
    for (size_t cursor = 0; (profile = spi_table_next(&client->profiles, &cursor));) {
        if (!spi_rebuild_profile(client, backend, profile)) {
            return false;
        }
    }
    spi_character *character = NULL;
    for (size_t cursor = 0; (character = spi_table_next(&client->characters, &cursor));) {
        if (is_current(client, character->profile) && !spi_rebuild_session(backend, character)) {
            return false;
        }
    }
    return true;
}

bool spi_rebuild_world(sp_client *client, spi_backend *backend) {
    spi_table groups = {.allocator = &client->allocator};
    client->rebuilds++;
    bool rebuilt = group_outdated(client, &groups) && reopen_outdated(client, backend, &groups) &&
                   reopen_current(client, backend);
    spi_table_free(&groups);
    return rebuilt;
}

sp_status spi_rebuild_window(spi_backend *backend, spi_character *character,
                             const spi_contexts *contexts, const spi_window *window, double time,
                             spi_error *error) {
    spi_command command = {SPI_COMMAND_BOUNDARY,
                           .regions = window->owned ? window->owned : window->regions};
    if (!spi_timeline_resume(window, contexts, character->profile, time, &command.boundary)) {
        return SP_OK;
    }
    sp_status status = run(backend, character, command, error);
    command.regions = spi_profile_all_regions(character->profile);
    command.boundary = (spi_boundary_spec){SPI_RATE_CHANGE, .montage = window->montage};
    if (status == SP_OK && window->head.rate == 0) {
        status = run(backend, character, command, error);
    }
    command.boundary.kind = SPI_MONTAGE_BLEND_OUT;
    return status == SP_OK && window->blends_out ? run(backend, character, command, error) : status;
}

/* Some windows are resumed before the others only if a snapshot has failed among them. */
static bool is_about_resumed(const spi_character *character, const spi_boundary_spec *spec) {
    spi_boundary boundary = {.montage = spec->montage, .kind = (uint8_t)spec->kind};
    const spi_window *window = spi_windows_target(&character->timeline->windows, &boundary);
    return window && window->resumed;
}

sp_status spi_rebuild_character(spi_backend *backend, spi_character *character,
                                const spi_command *command, spi_error *error) {
    if (command->kind == SPI_COMMAND_BOUNDARY && character->owes_windows &&
        !is_about_resumed(character, &command->boundary)) {
        return SP_OK; /* it only changes what the world will be told */
    }
    spi_command own = *command;
    if (own.kind == SPI_COMMAND_LOCOMOTION) {
        own.locomotion.scale = spi_locomotion_scale(&own.locomotion, character->scale);
    }
    sp_status status = SP_OK;
    if (own.kind == SPI_COMMAND_SNAPSHOT && character->owes_windows) {
        const spi_windows *windows = &character->timeline->windows;
        for (size_t i = 0; status == SP_OK && i < windows->open_count; i++) {
            spi_window *window = &windows->open[i];
            status = window->resumed ? SP_OK
                                     : spi_rebuild_window(backend, character,
                                                          character->timeline->forecaster.contexts,
                                                          window, own.snapshot.time, error);
            window->resumed = status == SP_OK;
        }
        character->owes_windows = status != SP_OK;
    }
    if (status == SP_OK) {
        status = backend->run(backend, character, &own, error);
    }
    character->rebuilt = status != SP_OK || own.kind != SPI_COMMAND_SNAPSHOT;
    return status;
}
