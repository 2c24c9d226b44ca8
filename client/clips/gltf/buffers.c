#include "client/clips/gltf/buffers.h"

#include <ctype.h>
#include <openssl/evp.h>
#include <stdlib.h>
#include <string.h>

#include "base/system/files.h"
#include "base/system/path.h"
#include "client/clips/clip_file.h"

static const char DATA_SCHEME[] = "data:";

static void decode_percents(char *text) {
    char *out = text;
    for (const char *in = text; *in; in++) {
        if (*in == '%' && isxdigit((unsigned char)in[1]) && isxdigit((unsigned char)in[2])) {
            *out++ = (char)strtol((char[]){in[1], in[2], '\0'}, NULL, 16);
            in += 2;
        } else {
            *out++ = *in;
        }
    }
    *out = '\0';
}

static bool read_embedded(const char *uri, spi_buffer *content, spi_error *error) {
    static const char encoding[] = ";base64,";
    const char *text = strstr(uri, encoding);
    if (!text) {
        return spi_fail(error, "its data is not in base64; export the file again");
    }
    text += strlen(encoding);
    size_t size = strlen(text);
    uint8_t *room = spi_buffer_reserve(content, size);
    if (!room) {
        return spi_fail(error, "there is no memory for it");
    }
    int decoded = EVP_DecodeBlock(room, (const uint8_t *)text, (int)size);
    if (decoded < 0) {
        return spi_fail(error, "its base64 is damaged or cut off; export the file again");
    }
    content->size = (size_t)decoded;
    return true;
}

static bool refuse_place(spi_error *error) {
    return spi_fail(error, "it is not a file in the glTF's own folder; move it there");
}

/* Both are resolved. Only a root ends with a separator. */
static bool is_below(const char *path, const char *folder) {
    size_t size = strlen(folder);
    return strncmp(path, folder, size) == 0 &&
           (spi_path_is_separator(folder[size - 1]) || spi_path_is_separator(path[size]));
}

/* The caller frees it. */
static char *resolve_beside(const char *path, const char *uri) {
    char *wanted = spi_path_beside(path, uri);
    if (!wanted) {
        return NULL;
    }
    decode_percents(wanted + (spi_path_name(path) - path));
    char *found = spi_file_resolve(wanted);
    free(wanted);
    return found;
}

/* It is told before anything is opened, which on Windows could reach another machine. */
static bool is_relative(const char *uri) {
    char start[8];
    (void)snprintf(start, sizeof start, "%s", uri);
    decode_percents(start);
    return !spi_path_is_separator(start[0]) && !strstr(uri, "://");
}

static bool read_beside(const char *path, const char *uri, spi_buffer *content, spi_error *error) {
    if (!is_relative(uri)) {
        return refuse_place(error);
    }
    char *folder = resolve_beside(path, ".");
    char *found = folder ? resolve_beside(path, uri) : NULL;
    bool read = false;
    if (!found) {
        spi_fail(error, "cannot open it: %s; keep it beside the glTF", spi_file_failure());
    } else if (!is_below(found, folder) || spi_file_examine(found).kind != SPI_FILE_REGULAR) {
        refuse_place(error);
    } else {
        read = spi_clip_file_read_bytes(found, content, error);
    }
    free(found);
    free(folder);
    return read;
}

static bool fetch(spi_gltf_buffers *buffers, size_t index, const char *uri, spi_error *error) {
    spi_buffer *content = &buffers->fetched[index];
    if (strncmp(uri, DATA_SCHEME, strlen(DATA_SCHEME)) == 0) {
        if (!read_embedded(uri, content, error)) {
            spi_error_locate(error, "buffers[%zu]", index);
            return false;
        }
    } else if (!read_beside(buffers->path, uri, content, error)) {
        spi_error_locate(error, "buffer \"%.200s\"", uri);
        return false;
    }
    buffers->size += content->capacity;
    return buffers->size <= 2 * (size_t)SPI_CLIP_MAX_FILE_SIZE ||
           spi_fail(error, "its buffers take over the limit of %d MiB of memory; split the file",
                    2 * (SPI_CLIP_MAX_FILE_SIZE >> 20));
}

static bool buffer_bytes(spi_gltf_buffers *buffers, size_t index, spi_gltf_bytes *bytes,
                         spi_error *error) {
    const json_t *buffer = json_array_get(spi_gltf_list(buffers->document, "buffers"), index);
    const char *uri = spi_gltf_text(buffer, "uri");
    if (!spi_gltf_check_extensions(buffers->document, buffer, error)) {
        return false;
    }
    if (!*uri) {
        *bytes = buffers->document->chunk;
        return (index == 0 && bytes->start) ||
               spi_fail(error, "buffers[%zu] has no data; export the file again", index);
    }
    const spi_buffer *content = &buffers->fetched[index];
    if (!content->bytes && !fetch(buffers, index, uri, error)) {
        return false;
    }
    *bytes = (spi_gltf_bytes){content->bytes, content->size};
    return true;
}

bool spi_gltf_view(spi_gltf_buffers *buffers, size_t index, spi_gltf_bytes *bytes,
                   spi_error *error) {
    const json_t *view = json_array_get(spi_gltf_list(buffers->document, "bufferViews"), index);
    size_t buffer = spi_gltf_size(view, "buffer", SPI_GLTF_INVALID);
    size_t offset = spi_gltf_size(view, "byteOffset", 0);
    size_t size = spi_gltf_size(view, "byteLength", SPI_GLTF_INVALID);
    if (!view) {
        return spi_fail(error, "its buffer view is not there; export the file again");
    }
    if (buffer >= buffers->count) {
        return spi_fail(error,
                        "bufferViews[%zu] names a buffer that is not there; export the file again",
                        index);
    }
    if (!spi_gltf_check_extensions(buffers->document, view, error) ||
        !buffer_bytes(buffers, buffer, bytes, error)) {
        return false;
    }
    if (offset >= bytes->size || size > bytes->size - offset) {
        return spi_fail(error, "bufferViews[%zu] goes past the end of buffer %zu; was it cut off?",
                        index, buffer);
    }
    *bytes = (spi_gltf_bytes){bytes->start + offset, size};
    return true;
}

bool spi_gltf_buffers_open(spi_gltf_buffers *buffers, const spi_gltf_document *document,
                           const char *path, spi_error *error) {
    size_t count = json_array_size(spi_gltf_list(document, "buffers"));
    *buffers = (spi_gltf_buffers){.document = document, .path = path};
    buffers->fetched = spi_allocate_zeroed(NULL, count, sizeof *buffers->fetched);
    buffers->count = buffers->fetched ? count : 0;
    return buffers->fetched || spi_fail(error, "there is no memory for the buffers");
}

void spi_gltf_buffers_close(spi_gltf_buffers *buffers) {
    for (size_t i = 0; i < buffers->count; i++) {
        spi_buffer_free(&buffers->fetched[i]);
    }
    spi_release(NULL, buffers->fetched);
    *buffers = (spi_gltf_buffers){0};
}
