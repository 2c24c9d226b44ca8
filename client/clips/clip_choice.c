/* Choosing one of a file's clips by name. */
#include <stdio.h>
#include <string.h>

#include "base/nearest.h"
#include "base/text.h"
#include "client/clips/clip_file.h"

enum {
    LIST_SIZE = 760, /* leaves a message room for the rest */
    MORE_SIZE = 32,
};

/* From the strictest. */
typedef enum likeness {
    EXACT,
    CASELESS,
    AFTER_BAR,
    LIKENESS_COUNT
} likeness;

static const char *after_bar(const char *name) {
    const char *bar = strrchr(name, '|');
    bar = bar ? bar : strrchr(name, '@');
    return bar ? bar + 1 : name;
}

static bool name_fits(const char *name, const char *typed, likeness how) {
    if (how == EXACT) {
        return strcmp(name, typed) == 0;
    }
    return spi_text_equal_caseless(how == AFTER_BAR ? after_bar(name) : name, typed);
}

static bool fits(const spi_clip *clip, const char *typed, likeness how) {
    return name_fits(clip->name, typed, how) || (clip->take && name_fits(clip->take, typed, how));
}

/* The names that fit `typed`, or all if it is NULL, as far as there is room. */
static void list_names(const spi_clip_set *file, const char *typed, likeness how, char *list) {
    size_t size = 0;
    size_t left_out = 0;
    for (size_t i = 0; i < file->clip_count; i++) {
        const char *name = file->clips[i].name;
        if (typed && !fits(&file->clips[i], typed, how)) {
            continue;
        }
        if (left_out > 0 || size + strlen(name) + MORE_SIZE > LIST_SIZE) {
            left_out++;
        } else {
            size += (size_t)snprintf(list + size, LIST_SIZE - size, "%s%s", size ? ", " : "", name);
        }
    }
    if (left_out > 0) {
        snprintf(list + size, LIST_SIZE - size, " and %zu more", left_out);
    }
}

static void refuse_name(const spi_clip_set *file, const char *typed, spi_error *error) {
    char list[LIST_SIZE] = "";
    list_names(file, NULL, EXACT, list);
    spi_nearest nearest = {.typed = after_bar(typed)};
    for (size_t i = 0; i < file->clip_count; i++) {
        spi_nearest_offer(&nearest, after_bar(file->clips[i].name));
    }
    if (nearest.word) {
        spi_fail(error, "there is no clip \"%.64s\"; did you mean \"%s\"? The file has: %s", typed,
                 nearest.word, list);
        return;
    }
    spi_fail(error, "there is no clip \"%.64s\"; the file has: %s", typed, list);
}

const spi_clip *spi_clip_file_choose(const spi_clip_set *file, const char *name, spi_error *error) {
    char list[LIST_SIZE] = "";
    if (!name || !*name) {
        if (file->clip_count == 1) {
            return file->clips;
        }
        list_names(file, NULL, EXACT, list);
        spi_fail(error, "the file has %zu clips; choose one with --clip: %s", file->clip_count,
                 list);
        return NULL;
    }
    for (likeness how = EXACT; how < LIKENESS_COUNT; how++) {
        const spi_clip *found = NULL;
        for (size_t i = 0; i < file->clip_count; i++) {
            if (!fits(&file->clips[i], name, how)) {
                continue;
            }
            if (found) {
                list_names(file, name, how, list);
                spi_fail(error, "\"%.64s\" fits several clips: %s", name, list);
                return NULL;
            }
            found = &file->clips[i];
        }
        if (found) {
            return found;
        }
    }
    refuse_name(file, name, error);
    return NULL;
}
