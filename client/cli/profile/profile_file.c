#include "client/cli/profile/profile_file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/decoding.h"
#include "base/system/files.h"
#include "base/system/path.h"
#include "base/text.h"
#include "client/calibration/required_bones.h"
#include "client/cli/profile/fit_to_clip.h"
#include "client/cli/profile/presets.h"
#include "proto/json/parse.h"
#include "proto/json/syntax.h"
#include "proto/messages/decode.h"
#include "proto/wire/profile.h"

static bool refuse_memory(spi_error *error) {
    return spi_fail(error, "there is no memory for the profile");
}

/* A compiled profile begins with the tag of its name, which is also a newline. So it is told from
 * JSON by its file's extension or, as in a pipe, by a byte that no text has. */
static bool is_compiled(const char *source, const uint8_t *content, size_t size) {
    if (size < 2 || content[0] != '\n' || content[1] == '\0') {
        return false;
    }
    for (size_t i = 0; i < size; i++) {
        if (content[i] < ' ' && content[i] != '\t' && content[i] != '\n' && content[i] != '\r') {
            return true;
        }
    }
    return spi_text_equal_caseless(spi_text_or_empty(strrchr(source, '.')), ".bin");
}

static bool read_message(const char *source, const void *content, size_t size,
                         spi_profile_file *file, spi_error *error) {
    const ProtobufCMessageDescriptor *type = &sixphase__v1__profile__descriptor;
    if (size > SPI_JSON_MAX_SIZE) {
        return spi_fail(error, "it is over the limit of %d MiB; is it a profile?",
                        SPI_JSON_MAX_SIZE >> 20);
    }
    if (!is_compiled(source, content, size)) {
        spi_buffer text = {0};
        if (spi_decode_text(content, size, &text, error)) {
            file->message =
                spi_json_parse(&file->arena, type, (const char *)text.bytes, text.size, error);
        }
        spi_buffer_free(&text);
        return file->message != NULL;
    }
    spi_fault fault;
    file->message = spi_decode(&file->arena, type, content, size, &fault);
    if (!file->message && file->arena.failure == SPI_ARENA_NO_MEMORY) {
        return refuse_memory(error);
    }
    return file->message || spi_fail(error, "it is neither JSON nor a whole compiled profile");
}

/* The source without its folder and extension. */
static bool name_after(const char *source, spi_profile_file *file) {
    char *name = spi_arena_copy_text(&file->arena, spi_path_name(source));
    if (name) {
        char *dot = strrchr(name, '.');
        if (dot && dot != name) {
            *dot = '\0';
        }
        spi_text_make_printable(name);
        file->message->name = name;
    }
    return name != NULL;
}

static bool pack(spi_profile_file *file) {
    file->size = sixphase__v1__profile__get_packed_size(file->message);
    uint8_t *bytes = spi_arena_allocate(&file->arena, file->size, 1);
    if (bytes) {
        sixphase__v1__profile__pack(file->message, bytes);
    }
    file->bytes = bytes;
    return bytes != NULL;
}

/* From the bytes, so that what is checked is what the SDK will load. */
static bool check(spi_profile_file *file, spi_error *error) {
    spi_owned_spec owned = {0};
    bool checked = spi_read_profile(file->bytes, file->size, &owned, error) == SP_OK &&
                   spi_profile_create(&owned.spec, NULL, &file->profile, error) == SP_OK;
    spi_owned_spec_free(&owned);
    return checked;
}

static bool resolve(const char *source, const spi_performance *performance, spi_profile_file *file,
                    spi_error *error) {
    bool whole = (file->message->name[0] || name_after(source, file)) &&
                 (!performance || spi_profile_fit(file->message, performance, &file->arena)) &&
                 pack(file);
    if (!whole) {
        return refuse_memory(error);
    }
    return check(file, error) &&
           (!performance ||
            spi_profile_check_bones(file->profile, &performance->clip->skeleton, error));
}

bool spi_profile_file_read(const char *source, const void *content, size_t size,
                           const spi_performance *performance, spi_profile_file *file,
                           spi_error *error) {
    *file = (spi_profile_file){.arena.limit = SPI_MAX_DECODED_SIZE};
    if (read_message(source, content, size, file, error) &&
        resolve(source, performance, file, error)) {
        return true;
    }
    spi_profile_file_free(file);
    spi_error_locate(error, "%s", source);
    return false;
}

/* Reads one byte past the limit at most, which is enough to tell a file that is over it. */
static bool read_file(const char *path, char *content, size_t *size, spi_error *error) {
    FILE *stream = spi_file_open(path);
    if (!stream && errno == ENOENT && spi_path_name(path) == path && !strchr(path, '.')) {
        return spi_fail(error, "%s: there is no such file, and a preset is " SPI_PRESET_NAMES,
                        path);
    }
    if (!stream) {
        return spi_fail(error, "%s: cannot open it: %s", path, spi_file_failure());
    }
    *size = fread(content, 1, SPI_JSON_MAX_SIZE + 1, stream);
    bool done =
        !ferror(stream) || spi_fail(error, "%s: cannot read it: %s", path, spi_file_failure());
    fclose(stream);
    return done;
}

bool spi_profile_file_load(const char *source, const spi_performance *performance,
                           spi_profile_file *file, spi_error *error) {
    *file = (spi_profile_file){0};
    size_t size = 0;
    const void *preset = spi_preset_find(source, &size);
    if (preset) {
        return spi_profile_file_read(source, preset, size, performance, file, error);
    }
    char *content = spi_allocate(NULL, SPI_JSON_MAX_SIZE + 1);
    if (!content) {
        return spi_fail(error, "%s: there is no memory to read it", source);
    }
    bool loaded = read_file(source, content, &size, error) &&
                  spi_profile_file_read(source, content, size, performance, file, error);
    spi_release(NULL, content);
    return loaded;
}

void spi_profile_file_free(spi_profile_file *file) {
    spi_profile_release(file->profile);
    spi_arena_free(&file->arena);
    *file = (spi_profile_file){0};
}
