#include "client/sdk/handover/journal.h"

#include <string.h>

#include "base/text.h"

enum {
    MOST_BYTES = 128 << 20 /* well past what a server may be behind before calls are refused */
};

/* What its command borrowed follows it: a snapshot's component, windows and arrays, or a context.
 */
typedef struct record {
    uint64_t sequence;
    spi_character *character; /* held */
    uint32_t size;            /* bytes, to the next */
    uint8_t kind;
    uint8_t window_count; /* whose contexts are held */
    bool replayed;
    bool has_component;
    bool has_rotations;
    bool has_scales;
    union {
        struct {
            double time;
            float applied_rate;
            sp_footing footing;
        } pose;
        struct {
            spi_boundary_spec spec;
            spi_region_set regions;
        } boundary;
        double advance_time;
    };
} record;

spi_journal spi_journal_make(sp_client *client) {
    return (spi_journal){{.allocator = &client->allocator}, &client->timelines.store.contexts};
}

static bool is_kept(const spi_command *command) {
    return command->kind != SPI_COMMAND_LOCOMOTION && command->kind < SPI_COMMAND_POSE_SOURCE;
}

static spi_windows windows_of(const spi_character *character) {
    return character->timeline ? character->timeline->windows : (spi_windows){0};
}

bool spi_journal_prepare(spi_journal *journal, const spi_character *character,
                         const spi_command *command) {
    if (!is_kept(command)) {
        return true;
    }
    journal->overflowed |= journal->entries.size > MOST_BYTES;
    size_t room = sizeof(record) + sizeof(sp_component) +
                  windows_of(character).open_count * sizeof(spi_window) +
                  character->profile->bone_count * sizeof(sp_bone) + SPI_MAX_NAME_SIZE + 1;
    return journal->overflowed || spi_buffer_reserve(&journal->entries, room);
}

static uint8_t *put(uint8_t *out, const void *bytes, size_t size) {
    return (uint8_t *)memcpy(out, bytes, size) + size;
}

/* The required bones' part of an array. `map` is NULL if that is all of it, in order. */
static uint8_t *put_bones(uint8_t *out, const spi_loose_float *numbers, size_t width, size_t bones,
                          const spi_bone_map *map) {
    if (!numbers || !map) {
        return numbers ? put(out, numbers, bones * width * sizeof *numbers) : out;
    }
    for (size_t bone = 0; bone < bones; bone++) {
        out = put(out, numbers + width * map->index[bone], width * sizeof *numbers);
    }
    return out;
}

static uint8_t *put_snapshot(spi_journal *journal, record *added, const spi_command *command) {
    const spi_snapshot *pose = &command->snapshot;
    spi_windows windows = windows_of(added->character);
    uint8_t *out = (uint8_t *)(added + 1);
    added->pose.time = pose->time;
    added->pose.applied_rate = pose->applied_rate;
    added->pose.footing = pose->footing;
    added->window_count = windows.open_count;
    for (size_t i = 0; i < windows.open_count; i++) {
        spi_contexts_hold(journal->contexts, windows.open[i].context);
        out = put(out, &windows.open[i], sizeof(spi_window));
    }
    added->has_component = pose->component_count > 0;
    out = added->has_component ? put(out, pose->component, sizeof(sp_component)) : out;
    size_t bones = added->character->profile->bone_count;
    const spi_bone_map *map = pose->bone_name_count > 0 ? command->bones : NULL;
    added->has_rotations = pose->rotations != NULL;
    added->has_scales = pose->scales != NULL;
    out = put_bones(out, pose->positions, 3, bones, map);
    out = put_bones(out, pose->rotations, 4, bones, map);
    return put_bones(out, pose->scales, 3, bones, map);
}

void spi_journal_add(spi_journal *journal, uint64_t sequence, spi_character *character,
                     const spi_command *command) {
    if (!is_kept(command) || journal->overflowed) {
        return;
    }
    record *added = (record *)(journal->entries.bytes + journal->entries.size);
    uint8_t *end = (uint8_t *)(added + 1);
    added->sequence = sequence;
    added->character = spi_character_hold(character);
    added->kind = (uint8_t)command->kind;
    added->window_count = 0;
    added->replayed = false;
    if (command->kind == SPI_COMMAND_SNAPSHOT) {
        end = put_snapshot(journal, added, command);
    } else if (command->kind == SPI_COMMAND_BOUNDARY) {
        added->boundary.spec = command->boundary;
        added->boundary.regions = command->regions;
        end =
            (uint8_t *)spi_text_put((char *)end, spi_text_or_empty(command->boundary.context)) + 1;
    } else if (command->kind == SPI_COMMAND_ADVANCE) {
        added->advance_time = command->advance_time;
    }
    size_t size = (size_t)(end - (uint8_t *)added);
    added->size = (uint32_t)((size + alignof(record) - 1) / alignof(record) * alignof(record));
    journal->entries.size += added->size;
}

static const record *record_at(const spi_journal *journal, size_t offset) {
    return (const record *)(journal->entries.bytes + offset);
}

void spi_journal_forget_through(spi_journal *journal, uint64_t sequence) {
    size_t gone = 0;
    while (gone < journal->entries.size && record_at(journal, gone)->sequence <= sequence) {
        const record *oldest = record_at(journal, gone);
        const spi_window *windows = (const spi_window *)(oldest + 1);
        for (size_t i = 0; i < oldest->window_count; i++) {
            spi_contexts_release(journal->contexts, windows[i].context);
        }
        spi_character_release(oldest->character);
        gone += oldest->size;
    }
    spi_buffer_consume(&journal->entries, gone);
    journal->overflowed &= journal->entries.size > 0;
}

void spi_journal_mark_replayed(spi_journal *journal, size_t cursor) {
    ((record *)(journal->entries.bytes + cursor))->replayed = true;
}

void spi_journal_free(spi_journal *journal) {
    spi_journal_forget_through(journal, UINT64_MAX);
    spi_buffer_free(&journal->entries);
}

static spi_snapshot snapshot_of(const record *kept) {
    size_t bones = kept->character->profile->bone_count;
    const double *component = (const double *)((const spi_window *)(kept + 1) + kept->window_count);
    size_t component_count = kept->has_component ? SPI_COMPONENT_COUNT : 0;
    size_t rotation_count = kept->has_rotations ? 4 * bones : 0;
    const float *positions = (const float *)(component + component_count);
    return (spi_snapshot){
        .time = kept->pose.time,
        .applied_rate = kept->pose.applied_rate,
        .footing = kept->pose.footing,
        .component = component,
        .component_count = component_count,
        .positions = positions,
        .position_count = 3 * bones,
        .rotations = positions + 3 * bones,
        .rotation_count = rotation_count,
        .scales = positions + 3 * bones + rotation_count,
        .scale_count = kept->has_scales ? 3 * bones : 0,
    };
}

bool spi_journal_next(const spi_journal *journal, size_t *cursor, spi_journal_entry *entry) {
    if (*cursor == journal->entries.size || journal->overflowed) {
        return false;
    }
    const record *kept = record_at(journal, *cursor);
    *cursor += kept->size;
    *entry = (spi_journal_entry){
        kept->sequence,
        kept->character,
        {kept->kind, kept->character->id, .checked_for = kept->character->profile},
        (const spi_window *)(kept + 1),
        kept->window_count,
        kept->replayed};
    spi_command *command = &entry->command;
    if (kept->kind == SPI_COMMAND_SNAPSHOT) {
        command->snapshot = snapshot_of(kept);
    } else if (kept->kind == SPI_COMMAND_BOUNDARY) {
        command->boundary = kept->boundary.spec;
        command->boundary.context = (const char *)(kept + 1);
        command->boundary.region_count = 0;
        command->regions = kept->boundary.regions;
    } else if (kept->kind == SPI_COMMAND_ADVANCE) {
        command->advance_time = kept->advance_time;
    }
    return true;
}
