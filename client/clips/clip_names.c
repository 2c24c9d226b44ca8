#include "client/clips/clip_names.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/system/path.h"
#include "base/table.h"
#include "base/text.h"

/* What exporters call a take that nobody named. A number may follow. */
static const char *const STOCK_NAMES[] = {
    "mixamo.com", "Take",       "Unreal Take", "Default Take", "Animation",      "Anim",
    "AnimStack",  "Scene",      "Action",      "Motion",       "ArmatureAction", "Layer",
    "BaseLayer",  "Base Layer", "Untitled",    "Default",      "CINEMA_4D_Main",
};

static bool is_stock_part(const char *part, size_t size) {
    while (size > 0 && strchr("0123456789 ._", part[size - 1])) {
        size--;
    }
    for (size_t i = 0; i < SPI_COUNT(STOCK_NAMES); i++) {
        if (strlen(STOCK_NAMES[i]) == size && strncasecmp(part, STOCK_NAMES[i], size) == 0) {
            return true;
        }
    }
    return false;
}

/* Blender writes "Armature|Take 001|BaseLayer", and puts the object first again on each export. */
static bool says_nothing(const char *name) {
    size_t object_size = strcspn(name, "|") + 1;
    const char *part = name;
    while (strchr(part, '|') && strncmp(part, name, object_size) == 0) {
        part += object_size;
    }
    for (size_t size = strcspn(part, "|"); is_stock_part(part, size); size = strcspn(part, "|")) {
        if (!part[size]) {
            return true;
        }
        part += size + 1;
    }
    return false;
}

/* The one clip whose name says nothing and has `part` in it, or NULL. */
static spi_clip *only_stock_clip(const spi_clip_set *file, const char *part) {
    spi_clip *found = NULL;
    size_t count = 0;
    for (spi_clip *clip = file->clips; clip < file->clips + file->clip_count; clip++) {
        if (clip->name && says_nothing(clip->name) && strstr(clip->name, part)) {
            found = clip;
            count++;
        }
    }
    return count == 1 ? found : NULL;
}

/* The file's name without its folder and extension, or NULL. */
static char *name_after(const char *path) {
    char *name = spi_copy_text(NULL, spi_path_name(path));
    if (name) {
        char *dot = strrchr(name, '.');
        if (dot && dot != name) {
            *dot = '\0';
        }
    }
    return name;
}

static bool is_taken(const spi_clip_set *file, const char *name) {
    for (size_t i = 0; i < file->clip_count; i++) {
        if (file->clips[i].name && strcmp(file->clips[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

/* "Take 001" and "Take 002" at least tell each other apart, and stay. But Mixamo's motion is in its
 * own take, whatever the character brought along. The name of a pipe says no more than a take's. */
static void rename_stock_clip(const char *path, spi_clip_set *file) {
    spi_clip *clip = only_stock_clip(file, "");
    clip = clip ? clip : only_stock_clip(file, "mixamo.com");
    char *name = clip && strchr(spi_path_name(path), '.') ? name_after(path) : NULL;
    if (name && !is_taken(file, name)) {
        spi_text_make_printable(clip->name);
        clip->take = clip->name;
        clip->name = name;
    } else {
        spi_release(NULL, name);
    }
}

/* A name that repeats gets the clip's index. Fails only for lack of memory. */
static bool claim_name(spi_table *taken, spi_clip *clip, size_t index) {
    for (size_t number = index; clip->name; number++) {
        spi_text_make_printable(clip->name);
        if (!spi_table_find(taken, spi_name_key(clip->name))) {
            return spi_table_put(taken, spi_name_key(clip->name), clip);
        }
        char numbered[SPI_CLIP_MAX_NAME_SIZE + 1];
        snprintf(numbered, sizeof numbered, "%.200s.%03zu", clip->name, number);
        spi_release(NULL, clip->name);
        clip->name = spi_copy_text(NULL, numbered);
    }
    return false;
}

bool spi_name_clips(const char *path, spi_clip_set *file, spi_error *error) {
    rename_stock_clip(path, file);
    spi_table taken = {.seed = (uintptr_t)file->clips}; /* which a file cannot foresee */
    bool named = true;
    for (size_t i = 0; named && i < file->clip_count; i++) {
        spi_clip *clip = &file->clips[i];
        if (!clip->name || !*clip->name) {
            spi_release(NULL, clip->name);
            clip->name = name_after(path);
        }
        named = claim_name(&taken, clip, i);
    }
    spi_table_free(&taken);
    return named || spi_fail(error, "there is no memory for the clip's name");
}
