#include "client/clips/clip_file.h"

#include <stdio.h>
#include <string.h>

#include "base/system/files.h"
#include "base/text.h"
#include "base/warning.h"
#include "client/clips/bvh.h"
#include "client/clips/clip_keys.h"
#include "client/clips/clip_names.h"
#include "client/clips/scene_clips.h"

enum {
    OPENING_SIZE = 4096 /* bytes that tell a file's format */
};

enum {
    READ_SIZE = 1 << 16
};

static bool read_bvh(const char *path, const spi_buffer *content, spi_clip_set *file,
                     spi_error *error) {
    file->clips = spi_allocate_zeroed(NULL, 1, sizeof(spi_clip));
    if (!file->clips) {
        return spi_fail(error, "there is no memory for the clip");
    }
    file->clip_count = 1;
    spi_error warning = {""};
    bool read = spi_bvh_read(content->bytes, content->size, file->clips, &warning, error);
    if (warning.message[0]) {
        spi_warn("%s: %s", path, warning.message);
    }
    return read;
}

static bool list_takes(const spi_scene *scene, spi_clip_set *file, spi_error *error) {
    file->clips = spi_allocate_zeroed(NULL, (size_t)scene->take_count, sizeof(spi_clip));
    bool listed = file->clips != NULL;
    for (int i = 0; listed && i < scene->take_count; i++) {
        char *name = spi_copy_text(NULL, scene->takes[i].name);
        file->clips[file->clip_count++].name = name;
        listed = name != NULL;
    }
    return listed || spi_fail(error, "there is no memory for the clips");
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* The content tells the format, since a pipe has no extension and a file may have the wrong one. */
static bool read_clips(const char *path, const spi_buffer *content, spi_clip_set *file,
                       spi_clip_keys *keys, spi_error *error) {
    char opening[OPENING_SIZE + 1] = "";
    if (content->size == 0) {
        return spi_fail(error, "the file is empty");
    }
    memcpy(opening, content->bytes, content->size < OPENING_SIZE ? content->size : OPENING_SIZE);
    size_t mark = starts_with(opening, "\xEF\xBB\xBF") ? 3 : 0;
    const char *text = opening + mark + strspn(opening + mark, " \t\r\n");
    bool is_fbx = starts_with(text, "Kaydara FBX") || starts_with(text, "; FBX") ||
                  strstr(text, "FBXHeaderExtension:");
    if (is_fbx || starts_with(text, "glTF") || starts_with(text, "{")) {
        const uint8_t *bytes = content->bytes + mark;
        size_t size = content->size - mark;
        keys->format = is_fbx ? SPI_SCENE_FBX : SPI_SCENE_GLTF;
        keys->scene =
            is_fbx ? spi_fbx_read(bytes, size, error) : spi_gltf_read(path, bytes, size, error);
        return keys->scene && list_takes(keys->scene, file, error);
    }
    if (starts_with(text, "version ") && strstr(text, "git-lfs")) {
        return spi_fail(error, "it is a Git LFS pointer; fetch the file with `git lfs pull`");
    }
    const char *extension = spi_text_or_empty(strrchr(path, '.'));
    bool misnamed = spi_text_equal_caseless(extension, ".gltf") ||
                    spi_text_equal_caseless(extension, ".glb") ||
                    spi_text_equal_caseless(extension, ".fbx");
    return read_bvh(path, content, file, error) ||
           (misnamed && spi_fail(error, "it does not begin as glTF, GLB or FBX does, in UTF-8"));
}

bool spi_clip_file_load_keys(const char *path, spi_clip_set *file, spi_clip_keys *keys,
                             spi_error *error) {
    *keys = (spi_clip_keys){0};
    *file = (spi_clip_set){0};
    spi_buffer content = {0};
    bool loaded = spi_clip_file_read_bytes(path, &content, error) &&
                  read_clips(path, &content, file, keys, error) &&
                  spi_name_clips(path, file, error);
    spi_buffer_free(&content);
    if (!loaded) {
        spi_clip_keys_free(keys);
        spi_clip_file_free(file);
        spi_error_locate(error, "%s", path);
    }
    return loaded;
}

void spi_clip_keys_free(spi_clip_keys *keys) {
    if (keys->scene) {
        keys->scene->close(keys->scene);
    }
    *keys = (spi_clip_keys){0};
}

bool spi_clip_file_load(const char *path, spi_clip_set *file, spi_error *error) {
    spi_clip_keys keys;
    if (!spi_clip_file_load_keys(path, file, &keys, error)) {
        return false;
    }
    bool sampled = !keys.scene || spi_scene_sample(keys.scene, keys.format, file->clips, error);
    spi_clip_keys_free(&keys);
    if (!sampled) {
        spi_clip_file_free(file);
        spi_error_locate(error, "%s", path);
    }
    return sampled;
}

void spi_clip_file_free(spi_clip_set *file) {
    for (size_t i = 0; i < file->clip_count; i++) {
        spi_clip_free(&file->clips[i]);
    }
    spi_release(NULL, file->clips);
    *file = (spi_clip_set){0};
}

static bool refuse_size(spi_error *error) {
    return spi_fail(error, "the file is over the limit of %d MiB; split the clip",
                    SPI_CLIP_MAX_FILE_SIZE >> 20);
}

static bool read_stream(FILE *stream, spi_buffer *content, spi_error *error) {
    while (!feof(stream)) {
        uint8_t *room = spi_buffer_reserve(content, READ_SIZE);
        if (!room) {
            return spi_fail(error, "there is no memory for the file");
        }
        content->size += fread(room, 1, READ_SIZE, stream);
        if (ferror(stream)) {
            return spi_fail(error, "cannot read it: %s", spi_file_failure());
        }
        if (content->size > SPI_CLIP_MAX_FILE_SIZE) {
            return refuse_size(error);
        }
    }
    return true;
}

bool spi_clip_file_read_bytes(const char *path, spi_buffer *content, spi_error *error) {
    if (spi_file_examine(path).size > SPI_CLIP_MAX_FILE_SIZE) {
        return refuse_size(error);
    }
    FILE *stream = spi_file_open(path);
    if (!stream) {
        return spi_fail(error, "cannot open it: %s", spi_file_failure());
    }
    bool done = read_stream(stream, content, error);
    fclose(stream);
    return done;
}
