#include "client/clips/fbx/binary.h"

#include "base/text.h"

static const char magic[] = "Kaydara FBX Binary";

enum {
    BYTE_ORDER_OFFSET = 22,
    VERSION_OFFSET = 23,
    FIRST_WIDE_VERSION = 7500, /* from which offsets have 64 bits */
};

typedef struct cursor {
    const uint8_t *bytes;
    size_t at;
    size_t end; /* of the record or the values that it is in */
    spi_error *error;
} cursor;

static uint64_t little_endian(const uint8_t *bytes, size_t size) {
    uint64_t number = 0;
    while (size-- > 0) {
        number = number << 8 | bytes[size];
    }
    return number;
}

size_t spi_fbx_binary_size(char code) {
    switch (spi_ascii_lower(code)) {
    case 'b':
    case 'c':
    case 'z':
        return 1;
    case 'y':
        return 2;
    case 'i':
    case 'f':
        return 4;
    case 'l':
    case 'd':
        return 8;
    default:
        return 0;
    }
}

spi_fbx_value spi_fbx_binary_number(char code, const uint8_t *bytes) {
    uint64_t bits = little_endian(bytes, spi_fbx_binary_size(code));
    union {
        uint32_t bits;
        float real;
    } narrow = {(uint32_t)bits};
    switch (spi_ascii_lower(code)) {
    case 'f':
        return (spi_fbx_value){SPI_FBX_REAL, .real = narrow.real};
    case 'd':
        return (spi_fbx_value){SPI_FBX_REAL, .integer = (int64_t)bits}; /* which `real` shares */
    case 'y':
        return (spi_fbx_value){SPI_FBX_INTEGER, .integer = (int16_t)bits};
    case 'i':
        return (spi_fbx_value){SPI_FBX_INTEGER, .integer = (int32_t)bits};
    default:
        return (spi_fbx_value){SPI_FBX_INTEGER, .integer = (int64_t)bits};
    }
}

static bool damaged(const cursor *from) {
    spi_fail(from->error, "the FBX is damaged or cut off at byte %zu; copy or export it again",
             from->at);
    return false;
}

static bool take_text(cursor *from, uint64_t size, spi_fbx_text *text) {
    if (size > from->end - from->at) {
        return damaged(from);
    }
    *text = (spi_fbx_text){(const char *)from->bytes + from->at, (size_t)size};
    from->at += (size_t)size;
    return true;
}

static bool take_unsigned(cursor *from, size_t size, uint64_t *number) {
    spi_fbx_text stored;
    if (!take_text(from, size, &stored)) {
        return false;
    }
    *number = little_endian((const uint8_t *)stored.bytes, size);
    return true;
}

/* Bytes that follow their size, which takes `width` bytes. */
static bool take_sized(cursor *from, size_t width, spi_fbx_text *text) {
    uint64_t size;
    return take_unsigned(from, width, &size) && take_text(from, size, text);
}

static bool take_array(cursor *from, char code, spi_fbx_value *array) {
    uint64_t count;
    uint64_t encoding;
    if (!take_unsigned(from, 4, &count) || !take_unsigned(from, 4, &encoding)) {
        return false;
    }
    array->form = encoding == 0 ? SPI_FBX_PLAIN_ARRAY : SPI_FBX_DEFLATED_ARRAY;
    array->element = code;
    array->count = (uint32_t)count;
    return take_sized(from, 4, &array->text);
}

static bool take_value(cursor *from, spi_fbx_value *value) {
    spi_fbx_text stored;
    if (!take_text(from, 1, &stored)) {
        return false;
    }
    char code = stored.bytes[0];
    size_t size = spi_fbx_binary_size(code);
    if (code == 'S' || code == 'R') {
        value->form = SPI_FBX_TEXT;
        return take_sized(from, 4, &value->text);
    }
    if (size == 0) {
        return damaged(from);
    }
    if (code == spi_ascii_lower(code)) {
        return take_array(from, code, value);
    }
    if (!take_text(from, size, &stored)) {
        return false;
    }
    *value = spi_fbx_binary_number(code, (const uint8_t *)stored.bytes);
    return true;
}

typedef struct header {
    uint64_t end; /* of the record and its children; 0 ends a list of records */
    uint64_t value_count;
    uint64_t values_size;
    spi_fbx_text name;
} header;

static bool take_header(cursor *from, size_t width, header *head) {
    if (!take_unsigned(from, width, &head->end) ||
        !take_unsigned(from, width, &head->value_count) ||
        !take_unsigned(from, width, &head->values_size) || !take_sized(from, 1, &head->name)) {
        return false;
    }
    bool fits = head->end >= from->at && head->end <= from->end &&
                head->values_size <= head->end - from->at;
    return head->end == 0 || fits || damaged(from);
}

static bool take_values(cursor *from, const header *head, spi_fbx_document *document) {
    from->end = from->at + (size_t)head->values_size;
    for (uint64_t i = 0; i < head->value_count; i++) {
        spi_fbx_value value = {0};
        if (!take_value(from, &value) || !spi_fbx_add_value(document, value, from->error)) {
            return false;
        }
    }
    from->at = from->end;
    return spi_fbx_end_values(document, from->error);
}

static bool take_records(cursor *from, spi_fbx_document *document) {
    size_t width = document->version >= FIRST_WIDE_VERSION ? 8 : 4;
    size_t ends[SPI_FBX_MAX_DEPTH + 1] = {from->end};
    for (int depth = 0; depth >= 0;) {
        from->end = ends[depth];
        header head = {0};
        bool has_more = depth == 0 || from->at < from->end; /* the root's list must be ended */
        if (has_more && !take_header(from, width, &head)) {
            return false;
        }
        if (head.end == 0) {
            from->at = ends[depth--];
            continue;
        }
        if (!spi_fbx_add_record(document, depth, head.name, from->error) ||
            !take_values(from, &head, document)) {
            return false;
        }
        ends[++depth] = (size_t)head.end;
    }
    return true;
}

bool spi_fbx_is_binary(const uint8_t *bytes, size_t size) {
    return size >= strlen(magic) && memcmp(bytes, magic, strlen(magic)) == 0;
}

bool spi_fbx_parse_binary(spi_fbx_document *document, const uint8_t *bytes, size_t size,
                          spi_error *error) {
    cursor from = {bytes, 0, size, error};
    spi_fbx_text preamble;
    uint64_t version;
    if (!take_text(&from, VERSION_OFFSET, &preamble) || !take_unsigned(&from, 4, &version)) {
        return false;
    }
    if (bytes[BYTE_ORDER_OFFSET] > 1) { /* as when the file was copied as text */
        from.at = BYTE_ORDER_OFFSET;
        return damaged(&from);
    }
    if (bytes[BYTE_ORDER_OFFSET] == 1) {
        return spi_fail(error, "the FBX is big-endian; export it again on a PC, or as ASCII");
    }
    document->version = (int64_t)version;
    return take_records(&from, document);
}
