#include "client/cli/calibrate/profile_parts.h"

#include <stdlib.h>
#include <string.h>

#include "client/cli/profile/profile_json.h"

static const char ACTIONS[] = "actions.";
static const char LOCOMOTION[] = "locomotion.";

static const char *after(const char *prefix, const char *key) {
    return strncmp(key, prefix, strlen(prefix)) == 0 ? key + strlen(prefix) : NULL;
}

const char *spi_part_context(const char *key) {
    return after(ACTIONS, key);
}

static bool add_part(json_t *parts, const char *prefix, const char *name, json_t *value) {
    json_t *key = json_sprintf("%s%s", prefix, name ? name : "");
    bool added = key && json_object_set(parts, json_string_value(key), value) == 0;
    json_decref(key);
    return added;
}

/* Frees the text. */
static json_t *take_apart(char *text) {
    json_t *profile = text ? json_loads(text, JSON_DECODE_INT_AS_REAL, NULL) : NULL;
    free(text);
    json_t *parts = json_copy(profile);
    bool whole = parts != NULL;
    json_object_del(parts, "locomotion");
    json_object_del(parts, "actions");
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(json_object_get(profile, "locomotion"), key, value) {
        whole = whole && add_part(parts, LOCOMOTION, key, value);
    }
    size_t i = 0;
    json_array_foreach(json_object_get(profile, "actions"), i, value) {
        whole = whole && add_part(parts, ACTIONS,
                                  json_string_value(json_object_get(value, "context")), value);
    }
    json_decref(profile);
    if (!whole) {
        json_decref(parts);
    }
    return whole ? parts : NULL;
}

json_t *spi_parts_of_message(const Sixphase__V1__Profile *message) {
    return take_apart(spi_profile_message_json(message));
}

json_t *spi_parts_of_spec(const sp_profile *spec) {
    return take_apart(spi_profile_spec_json(spec));
}

/* As JSON, which the caller frees. */
static char *put_together(json_t *parts) {
    json_t *profile = json_pack("{s[]}", "actions");
    json_t *locomotion = json_object();
    bool failed = !parts || !profile;
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(parts, key, value) {
        if (after(ACTIONS, key)) {
            failed |= json_array_append(json_object_get(profile, "actions"), value) != 0;
        } else if (after(LOCOMOTION, key)) {
            failed |= json_object_set(locomotion, after(LOCOMOTION, key), value) != 0 ||
                      json_object_set(profile, "locomotion", locomotion) != 0;
        } else {
            failed |= json_object_set(profile, key, value) != 0;
        }
    }
    char *text = failed ? NULL : json_dumps(profile, JSON_COMPACT | JSON_REAL_PRECISION(9));
    json_decref(locomotion);
    json_decref(profile);
    return text;
}

bool spi_parts_assemble(json_t *parts, const char *source, spi_profile_file *file,
                        spi_error *error) {
    char *text = put_together(parts);
    if (!text) {
        return spi_fail(error, "there is no memory for the profile");
    }
    bool assembled = spi_profile_file_read(source, text, strlen(text), NULL, file, error);
    free(text);
    if (assembled && !json_object_get(parts, "name")) {
        file->message->name[0] = '\0';
    }
    return assembled;
}
