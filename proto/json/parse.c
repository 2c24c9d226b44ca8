#include "proto/json/parse.h"

#include <string.h>

#include "base/nearest.h"
#include "proto/json/field.h"
#include "proto/json/scalar.h"
#include "proto/json/syntax.h"
#include "proto/messages/decode.h"

typedef struct json_parser {
    spi_arena *arena;
    spi_error *error;
    spi_error path; /* to a failure; each step is put in front on the way back */
} json_parser;

static ProtobufCMessage *read_message(json_parser *parser, json_t *object,
                                      const ProtobufCMessageDescriptor *type);

static bool failed_in_field(json_parser *parser, const char *key) {
    spi_error rest = parser->path;
    return spi_fail(&parser->path, ".%.64s%s", *key ? key : "\"\"", rest.message);
}

static bool failed_in_item(json_parser *parser, size_t index) {
    spi_error rest = parser->path;
    return spi_fail(&parser->path, "[%zu]%s", index, rest.message);
}

static bool is_camel_case_of(const char *key, const char *name) {
    for (; *name; name++, key++) {
        int letter = (unsigned char)*name;
        if (letter == '_' && name[1]) {
            letter = (unsigned char)*++name;
            letter += letter >= 'a' && letter <= 'z' ? 'A' - 'a' : 0;
        }
        if (*key != letter) {
            return false;
        }
    }
    return *key == '\0';
}

static const ProtobufCFieldDescriptor *find_field(const ProtobufCMessageDescriptor *type,
                                                  const char *key) {
    for (unsigned i = 0; i < type->n_fields; i++) {
        const char *name = type->fields[i].name;
        if (strcmp(key, name) == 0 || is_camel_case_of(key, name)) {
            return &type->fields[i];
        }
    }
    return NULL;
}

/* A field that is right, but one level too high. */
static const char *find_holder(const ProtobufCMessageDescriptor *type, const char *key) {
    for (unsigned i = 0; i < type->n_fields; i++) {
        const ProtobufCFieldDescriptor *field = &type->fields[i];
        if (field->type == PROTOBUF_C_TYPE_MESSAGE && find_field(field->descriptor, key)) {
            return field->name;
        }
    }
    return NULL;
}

static bool refuse_key(const ProtobufCMessageDescriptor *type, const char *key, spi_error *error) {
    const char *holder = find_holder(type, key);
    if (holder) {
        return spi_fail(error, "there is no such field here; it belongs in \"%s\"", holder);
    }
    spi_nearest nearest = {.typed = key};
    spi_error names = {""};
    for (unsigned i = 0; i < type->n_fields; i++) {
        spi_error so_far = names;
        spi_fail(&names, "%s%s%s", so_far.message, i > 0 ? ", " : "", type->fields[i].name);
        spi_nearest_offer(&nearest, type->fields[i].name);
    }
    /* A word that is only half alike is no typo, and the whole list helps more. */
    bool is_typo = nearest.word && 2 * nearest.distance <= strlen(nearest.word);
    return is_typo
               ? spi_fail(error, "there is no such field; did you mean \"%s\"?", nearest.word)
               : spi_fail(error, "there is no such field; the fields here are %s", names.message);
}

/* NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than the message's type does */
static bool read_value(json_parser *parser, json_t *value, const ProtobufCFieldDescriptor *field,
                       void *item) {
    if (field->type != PROTOBUF_C_TYPE_MESSAGE) {
        return spi_json_read_scalar(value, field, item, parser->arena, parser->error);
    }
    ProtobufCMessage *message = read_message(parser, value, field->descriptor);
    *(ProtobufCMessage **)item = message;
    return message != NULL;
}

/* NOLINTNEXTLINE(misc-no-recursion): see read_value */
static bool read_list(json_parser *parser, json_t *list, const ProtobufCFieldDescriptor *field,
                      char *message) {
    if (!json_is_array(list)) {
        return spi_json_refuse(list, "a list, in [ ]", parser->error);
    }
    size_t count = json_array_size(list);
    size_t size = spi_field_value_size(field);
    char *items = spi_arena_allocate(parser->arena, count, size);
    for (size_t i = 0; items && i < count; i++) {
        if (!read_value(parser, json_array_get(list, i), field, items + i * size)) {
            return failed_in_item(parser, i);
        }
    }
    *(char **)(message + field->offset) = items;
    *(size_t *)(message + field->quantifier_offset) = count;
    return items != NULL;
}

/* NOLINTNEXTLINE(misc-no-recursion): see read_value */
static bool read_field(json_parser *parser, json_t *object, const char *key,
                       ProtobufCMessage *message) {
    const ProtobufCFieldDescriptor *field = find_field(message->descriptor, key);
    if (!field) {
        return refuse_key(message->descriptor, key, parser->error);
    }
    if (strcmp(key, field->name) != 0 && json_object_get(object, field->name)) {
        return spi_fail(parser->error, "it is given as \"%s\" too; keep one", field->name);
    }
    json_t *value = json_object_get(object, key);
    if (json_is_null(value)) {
        return true;
    }
    if (field->label == PROTOBUF_C_LABEL_REPEATED) {
        return read_list(parser, value, field, (char *)message);
    }
    if (field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF) {
        uint32_t *chosen = (uint32_t *)((char *)message + field->quantifier_offset);
        if (*chosen != 0) {
            return spi_fail(
                parser->error, "it cannot be given with \"%s\"; keep one",
                protobuf_c_message_descriptor_get_field(message->descriptor, *chosen)->name);
        }
        *chosen = field->id;
    }
    return read_value(parser, value, field, (char *)message + field->offset);
}

/* NOLINTNEXTLINE(misc-no-recursion): see read_value */
static ProtobufCMessage *read_message(json_parser *parser, json_t *object,
                                      const ProtobufCMessageDescriptor *type) {
    if (!json_is_object(object)) {
        spi_json_refuse(object, "an object, in { }", parser->error);
        return NULL;
    }
    ProtobufCMessage *message = spi_arena_new_message(parser->arena, type);
    for (void *at = json_object_iter(object); message && at;
         at = json_object_iter_next(object, at)) {
        const char *key = json_object_iter_key(at);
        if (!read_field(parser, object, key, message)) {
            failed_in_field(parser, key);
            return NULL;
        }
    }
    return message;
}

void *spi_json_parse(spi_arena *arena, const ProtobufCMessageDescriptor *type, const char *text,
                     size_t size, spi_error *error) {
    json_t *root = spi_json_load(text, size, error);
    if (!root) {
        return NULL;
    }
    json_parser parser = {.arena = arena, .error = error};
    ProtobufCMessage *message = read_message(&parser, root, type);
    json_decref(root);
    if (message) {
        return message;
    }
    if (arena->failure == SPI_ARENA_OVER_LIMIT) {
        spi_fail(error, "it is over the limit of %zu MiB once read", arena->limit >> 20);
    } else if (arena->failure == SPI_ARENA_NO_MEMORY) {
        spi_fail(error, "there is no memory to read it");
    } else if (parser.path.message[0]) {
        spi_error_locate(error, "%s", parser.path.message + strlen("."));
    }
    return NULL;
}
