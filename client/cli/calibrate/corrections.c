#include "client/cli/calibrate/corrections.h"

#include <stdlib.h>
#include <string.h>

#include "base/system/files.h"
#include "client/cli/plot/output_file.h"
#include "client/cli/profile/fit_to_clip.h"
#include "client/cli/profile/profile_json.h"
#include "client/clips/clip_file.h"
#include "proto/json/parse.h"
#include "proto/messages/decode.h"

static const float MOST_MISJUDGED = 3; /* a height further off than this is in other units */

static bool refuse_memory(spi_error *error) {
    return spi_fail(error, "there is no memory for the profile");
}

/* The parts of `under`, and those of `over` in their place. Either may be NULL. */
static json_t *overlaid(json_t *under, json_t *over) {
    json_t *parts = under ? json_copy(under) : json_object();
    if (over && json_object_update(parts, over) != 0) {
        json_decref(parts);
        return NULL;
    }
    return parts;
}

static bool agree(const json_t *parts, const json_t *others, const char *key) {
    const json_t *part = json_object_get(parts, key);
    const json_t *other = json_object_get(others, key);
    return part == other || json_equal(part, other);
}

/* ---- Reading --------------------------------------------------------------------------------- */

/* It is not checked, since what is missing from it may be about to be measured. */
static bool read_stored(spi_corrections *self, spi_error *error) {
    spi_buffer text = {0};
    spi_arena arena = {.limit = SPI_MAX_DECODED_SIZE};
    const Sixphase__V1__Profile *message =
        spi_clip_file_read_bytes(self->output, &text, error)
            ? spi_json_parse(&arena, &sixphase__v1__profile__descriptor, (const char *)text.bytes,
                             text.size, error)
            : NULL;
    self->stored = message ? spi_parts_of_message(message) : NULL;
    bool read = message && (self->stored || refuse_memory(error));
    size_t actions = 0;
    const char *key = NULL;
    json_t *part = NULL;
    json_object_foreach(self->stored, key, part) {
        actions += spi_part_context(key) != NULL;
    }
    read =
        read && (actions == message->n_actions || spi_fail(error, "two actions have one context"));
    spi_arena_free(&arena);
    spi_buffer_free(&text);
    if (!read) {
        spi_error_locate(error, "cannot keep what %s holds, so mend or delete it", self->output);
    }
    return read;
}

/* One that is missing or damaged only makes more count as corrected. */
static bool read_record(spi_corrections *self, spi_error *error) {
    json_t *record = json_load_file(self->record_path, JSON_DECODE_INT_AS_REAL, NULL);
    json_t *measured = json_object_get(record, "measured");
    json_t *described = json_object_get(record, "described");
    if (json_is_object(measured) && (!described || json_is_object(described))) {
        self->measured = json_incref(measured);
        self->described = json_incref(described);
        self->written = overlaid(measured, described);
    }
    json_decref(record);
    return !self->measured || self->written || refuse_memory(error);
}

/* Such a name stands for a file when the shell has opened one. */
static bool is_stream(const char *path) {
    return strcmp(path, "/dev/stdout") == 0 || strstr(path, "/dev/fd/") == path;
}

bool spi_corrections_read(spi_corrections *corrections, const char *start, const char *output,
                          spi_error *error) {
    *corrections = (spi_corrections){start, output};
    if (start && !spi_profile_file_load(start, NULL, &corrections->start_file, error)) {
        return false;
    }
    if (!output || is_stream(output)) {
        return true;
    }
    spi_file_facts stored = spi_file_examine(output);
    if (stored.kind == SPI_FILE_FOLDER || stored.kind == SPI_FILE_STREAM) {
        return true;
    }
    if (asprintf(&corrections->record_path, "%s.measured", output) < 0) {
        corrections->record_path = NULL;
        return refuse_memory(error);
    }
    return stored.size == 0 || (read_stored(corrections, error) && read_record(corrections, error));
}

/* ---- Combining ------------------------------------------------------------------------------- */

static bool is_corrected(const spi_corrections *self, const char *key) {
    return self->stored && !agree(self->stored, self->written, key);
}

/* What was measured, under what was described, under what was corrected. */
static json_t *combine(const spi_corrections *self, json_t *measured) {
    json_t *parts = measured ? overlaid(measured, self->described) : NULL;
    const char *key = NULL;
    json_t *part = NULL;
    json_object_foreach(self->written, key, part) {
        if (!json_object_get(self->stored, key)) {
            json_object_del(parts, key);
        }
    }
    json_object_foreach(self->stored, key, part) {
        if (is_corrected(self, key) && json_object_set(parts, key, part) != 0) {
            json_decref(parts);
            return NULL;
        }
    }
    return parts;
}

/* The output goes by its own name, and the rig that was found fills the gaps. Only speeds with no
 * units need the clip, to be converted. */
static bool take_start(spi_corrections *self, const spi_clip_rig *rig, const spi_clip *sample,
                       spi_error *error) {
    Sixphase__V1__Profile *message = self->start_file.message;
    Sixphase__V1__Profile fitted = *message;
    spi_performance performance;
    if (!spi_performance_open_any(&performance, sample, &rig->hints, error)) {
        return false;
    }
    bool taken = spi_profile_fit(&fitted, &performance, &self->start_file.arena);
    spi_performance_close(&performance);
    json_decref(self->described);
    self->described = taken ? spi_parts_of_message(message) : NULL;
    json_object_del(self->described, "name");
    return self->described || refuse_memory(error);
}

static bool is_rig_part(const char *key) {
    return !strchr(key, '.') && strcmp(key, "name") != 0 && strcmp(key, "motion") != 0;
}

/* Takes out all other parts. Returns whether those that are left are not the ones that were found.
 */
static bool reduce_to_rig(json_t *parts, json_t *found) {
    bool differs = false;
    const char *key = NULL;
    json_t *part = NULL;
    void *next = NULL;
    json_object_foreach(found, key, part) {
        differs |= is_rig_part(key) && !agree(parts, found, key);
    }
    json_object_foreach_safe(parts, next, key, part) {
        if (is_rig_part(key)) {
            differs |= !agree(parts, found, key);
        } else {
            json_object_del(parts, key);
        }
    }
    return differs;
}

static bool check_fit(const spi_profile *profile, const spi_clip_rig *rig, spi_progress *progress,
                      spi_error *error) {
    float found = rig->profile.height;
    if (profile->height > MOST_MISJUDGED * found || profile->height < found / MOST_MISJUDGED) {
        return spi_fail(error,
                        "its height is %g, but the clips' is about %.4g; give it in their units",
                        profile->height, found);
    }
    if (spi_profile_up(profile) != rig->hints.up) {
        spi_progress_note(
            progress, "Measuring with %c up, as the profile says, but the clips seem to have %c up",
            "XYZ"[spi_profile_up(profile)], "XYZ"[rig->hints.up]);
    }
    return true;
}

bool spi_corrections_apply(spi_corrections *corrections, spi_calibration *calibration,
                           const spi_clip *sample, spi_progress *progress, spi_error *error) {
    if (corrections->start && !take_start(corrections, &calibration->rig, sample, error)) {
        return false;
    }
    const char *source = corrections->start ? corrections->start : corrections->output;
    sp_profile spec = spi_calibration_profile(calibration);
    json_t *found = spi_parts_of_spec(&spec);
    json_t *parts = combine(corrections, found);
    bool applied = parts || refuse_memory(error);
    if (applied && reduce_to_rig(parts, found)) {
        spi_profile_file file = {0};
        applied = spi_parts_assemble(parts, source, &file, error);
        if (applied && !check_fit(file.profile, &calibration->rig, progress, error)) {
            spi_error_locate(error, "%s does not fit the clips", source);
            applied = false;
        }
        if (applied) {
            spi_calibration_describe(calibration, file.profile);
        }
        spi_profile_file_free(&file);
    }
    json_decref(parts);
    json_decref(found);
    return applied;
}

/* ---- Writing --------------------------------------------------------------------------------- */

/* Whether the calibration has no say on a part that it lacks, as when one clip of many is measured.
 */
static bool is_unmeasured(const spi_calibration *calibration, const char *key) {
    const char *context = spi_part_context(key);
    for (size_t i = 0; context && i < calibration->clip_count; i++) {
        if (strcmp(calibration->clips[i].name, context) == 0) {
            return false;
        }
    }
    return context || strstr(key, "_speed");
}

/* What was measured now, with what only the last calibration had the clips for. */
static json_t *all_measured(const spi_corrections *self, const spi_calibration *calibration,
                            json_t *fresh) {
    json_t *parts = json_copy(fresh);
    const char *key = NULL;
    json_t *part = NULL;
    json_object_foreach(self->measured, key, part) {
        if (!json_object_get(parts, key) && is_unmeasured(calibration, key) &&
            json_object_set(parts, key, part) != 0) {
            json_decref(parts);
            return NULL;
        }
    }
    return parts;
}

static void note_kept(const spi_corrections *self, const char *key, const json_t *part,
                      const json_t *measured, spi_progress *progress) {
    const char *source = is_corrected(self, key) || !self->start ? self->output : self->start;
    if (json_is_number(part) && json_is_number(measured)) {
        spi_progress_note(progress, "Kept %s as %s has it: %g, where %g was measured", key, source,
                          json_number_value(part), json_number_value(measured));
    } else {
        spi_progress_note(progress, "Kept %s as %s has it", key, source);
    }
}

static void note_differences(const spi_corrections *self, json_t *parts, json_t *fresh,
                             spi_progress *progress) {
    const char *key = NULL;
    json_t *part = NULL;
    size_t kept = 0;
    size_t carried = 0;
    json_object_foreach(parts, key, part) {
        if (!agree(parts, fresh, key)) {
            if (is_corrected(self, key) || json_object_get(self->described, key)) {
                note_kept(self, key, part, json_object_get(fresh, key), progress);
                kept++;
            } else {
                carried++;
            }
        } else if (self->stored && !json_object_get(self->stored, key)) {
            spi_progress_note(progress, "Added %s", key);
        }
    }
    json_object_foreach(fresh, key, part) {
        if (!json_object_get(parts, key)) {
            spi_progress_note(progress, "Kept %s out, as it was deleted from %s", key,
                              self->output);
        }
    }
    json_object_foreach(self->stored, key, part) {
        if (!json_object_get(parts, key)) {
            spi_progress_note(progress, "Removed %s, which is no longer found", key);
        }
    }
    if (carried > 0) {
        spi_progress_note(progress, "Kept the speeds and actions that other clips gave, %zu in all",
                          carried);
    }
    if (kept > 0 && self->stored && !self->measured) {
        spi_progress_note(
            progress,
            "With no %s, all that differs was taken for a correction; delete %s to start afresh",
            self->record_path, self->output);
    }
}

static void write_line(FILE *file, const void *text) {
    (void)fprintf(file, "%s\n", (const char *)text);
}

/* Frees the text. */
static bool write_text(const char *path, char *text, spi_error *error) {
    bool written =
        text ? spi_output_file_write(path, write_line, text, error) : refuse_memory(error);
    free(text);
    return written;
}

static bool write_record(const spi_corrections *self, json_t *measured, spi_error *error) {
    json_t *record =
        json_pack("{ss sO sO*}", "about",
                  "sixphase calibrate tells your corrections by this. Keep it beside the profile.",
                  "measured", measured, "described", self->described);
    char *text = json_dumps(record, JSON_INDENT(1) | JSON_REAL_PRECISION(9));
    json_decref(record);
    return write_text(self->record_path, text, error);
}

bool spi_corrections_write(const spi_corrections *corrections, const spi_calibration *calibration,
                           spi_progress *progress, spi_error *error) {
    sp_profile spec = spi_calibration_profile(calibration);
    json_t *fresh = spi_parts_of_spec(&spec);
    json_t *measured = all_measured(corrections, calibration, fresh);
    json_t *parts = combine(corrections, measured);
    spi_profile_file file = {0};
    bool sound = spi_parts_assemble(parts, corrections->output, &file, error);
    if (!sound) {
        spi_error_locate(
            error,
            "what is kept does not go with what was measured, so mend it or give another --output");
    }
    bool written = sound &&
                   write_text(corrections->output, spi_profile_message_json(file.message), error) &&
                   (!corrections->record_path || write_record(corrections, measured, error));
    if (written) {
        note_differences(corrections, parts, fresh, progress);
    }
    spi_profile_file_free(&file);
    json_decref(parts);
    json_decref(measured);
    json_decref(fresh);
    return written;
}

bool spi_corrections_profile(const spi_corrections *corrections, const spi_calibration *calibration,
                             spi_profile_file *file, spi_error *error) {
    sp_profile spec = spi_calibration_profile(calibration);
    json_t *fresh = spi_parts_of_spec(&spec);
    json_t *parts = combine(corrections, fresh);
    const char *source = corrections->start ? corrections->start : "the profile";
    bool sound = spi_parts_assemble(parts, source, file, error);
    json_decref(parts);
    json_decref(fresh);
    return sound;
}

void spi_corrections_free(spi_corrections *corrections) {
    spi_profile_file_free(&corrections->start_file);
    free(corrections->record_path);
    json_decref(corrections->stored);
    json_decref(corrections->written);
    json_decref(corrections->measured);
    json_decref(corrections->described);
    *corrections = (spi_corrections){0};
}
