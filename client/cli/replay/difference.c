#include "client/cli/replay/difference.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "proto/json/number.h"
#include "proto/json/print.h"
#include "proto/messages/unpack.h"
#include "proto/recording/reply_fields.h"
#include "sixphase/v1/analyzer.pb-c.h"

/* The replies are compared as JSON trees, in which every type of field has one shape. */
typedef struct comparison {
    const spi_recording_header *header;
    const ProtobufCMessage *recorded;
    const ProtobufCMessage *now;
    spi_difference *difference;
    bool out_of_memory;
} comparison;

/* A place in both trees. A side that has nothing there is NULL. */
typedef struct place {
    char path[128];    /* "responses[2].stage" */
    char numbers[128]; /* "4.3" */
    const json_t *recorded;
    const json_t *now;
} place;

static bool is_compared(const comparison *self, const char *numbers) {
    bool is_draining = strcmp(numbers, "9") == 0;
    bool is_wording = strcmp(numbers, "2.4") == 0;
    return !is_draining && !is_wording && spi_has_reply_field(self->header, numbers);
}

static char *checked(comparison *self, char *text) {
    self->out_of_memory |= !text;
    return text;
}

static char *print_value(comparison *self, const ProtobufCFieldDescriptor *field,
                         const json_t *value) {
    if (!value) {
        return NULL;
    }
    if (json_is_object(value)) {
        return checked(self, strdup("\"present\""));
    }
    if (!json_is_number(value)) {
        return checked(self, json_dumps(value, JSON_ENCODE_ANY | JSON_ENSURE_ASCII));
    }
    char text[SPI_JSON_NUMBER_SIZE];
    double number = json_number_value(value);
    bool is_float = field->type == PROTOBUF_C_TYPE_FLOAT;
    return checked(self, strdup(is_float ? spi_json_float((float)number, text)
                                         : spi_json_double(number, text)));
}

/* Returns NULL unless the reply's field is a list of messages that reaches to `index`. */
static char *print_event(comparison *self, const ProtobufCMessage *reply,
                         const ProtobufCFieldDescriptor *field, size_t index) {
    if (field->type != PROTOBUF_C_TYPE_MESSAGE || field->label != PROTOBUF_C_LABEL_REPEATED) {
        return NULL;
    }
    const char *base = (const char *)reply;
    size_t count = *(const size_t *)(base + field->quantifier_offset);
    ProtobufCMessage *const *events = *(ProtobufCMessage *const *const *)(base + field->offset);
    return index < count ? checked(self, spi_json_print(events[index])) : NULL;
}

static void note_event(comparison *self, const ProtobufCFieldDescriptor *field, size_t index,
                       const place *at) {
    spi_difference *difference = self->difference;
    difference->recorded.event = print_event(self, self->recorded, field, index);
    difference->now.event = print_event(self, self->now, field, index);
    const char *character =
        json_string_value(json_object_get(at->recorded ? at->recorded : at->now, "character"));
    difference->has_character = character != NULL;
    difference->character = character ? strtoull(character, NULL, 10) : 0;
}

static bool messages_differ(comparison *self, const ProtobufCMessageDescriptor *type,
                            const place *at);

/* NOLINTNEXTLINE(misc-no-recursion): as deep as a reply, and no type of ours holds itself */
static bool values_differ(comparison *self, const ProtobufCFieldDescriptor *field,
                          const place *at) {
    if (at->recorded == at->now || json_equal(at->recorded, at->now)) {
        return false;
    }
    if (json_is_object(at->recorded) && json_is_object(at->now)) {
        return messages_differ(self, field->descriptor, at);
    }
    snprintf(self->difference->field, sizeof self->difference->field, "%s", at->path);
    self->difference->recorded.value = print_value(self, field, at->recorded);
    self->difference->now.value = print_value(self, field, at->now);
    return true;
}

/* NOLINTNEXTLINE(misc-no-recursion): see values_differ */
static bool lists_differ(comparison *self, const ProtobufCFieldDescriptor *field, const place *at) {
    for (size_t i = 0; i < json_array_size(at->recorded) || i < json_array_size(at->now); i++) {
        place item = *at;
        snprintf(item.path, sizeof item.path, "%.96s[%zu]", at->path, i);
        item.recorded = json_array_get(at->recorded, i);
        item.now = json_array_get(at->now, i);
        if (values_differ(self, field, &item)) {
            bool is_reply_field = !strchr(at->numbers, '.');
            if (is_reply_field) {
                note_event(self, field, i, &item);
            }
            return true;
        }
    }
    return false;
}

/* NOLINTNEXTLINE(misc-no-recursion): see values_differ */
static bool messages_differ(comparison *self, const ProtobufCMessageDescriptor *type,
                            const place *at) {
    const char *dot = *at->path ? "." : "";
    for (unsigned i = 0; i < type->n_fields; i++) {
        const ProtobufCFieldDescriptor *field = &type->fields[i];
        place inner = {.recorded = json_object_get(at->recorded, field->name),
                       .now = json_object_get(at->now, field->name)};
        snprintf(inner.path, sizeof inner.path, "%.80s%s%.40s", at->path, dot, field->name);
        snprintf(inner.numbers, sizeof inner.numbers, "%.96s%s%u", at->numbers, dot, field->id);
        bool is_list = field->label == PROTOBUF_C_LABEL_REPEATED;
        if (is_compared(self, inner.numbers) &&
            (is_list ? lists_differ(self, field, &inner) : values_differ(self, field, &inner))) {
            return true;
        }
    }
    return false;
}

static json_t *tree_of(const ProtobufCMessage *reply) {
    char *text = spi_json_print(reply);
    json_t *tree = text ? json_loads(text, JSON_DECODE_INT_AS_REAL, NULL) : NULL;
    free(text);
    return tree;
}

static bool compare_replies(comparison *self, spi_error *error) {
    json_t *recorded = tree_of(self->recorded);
    json_t *now = tree_of(self->now);
    self->out_of_memory = !recorded || !now;
    if (!self->out_of_memory) {
        messages_differ(self, self->now->descriptor, &(place){.recorded = recorded, .now = now});
    }
    json_decref(recorded);
    json_decref(now);
    return !self->out_of_memory || spi_fail(error, "there is no memory to compare the replies");
}

static bool compare_bytes(comparison *self, spi_recorded_bytes recorded, spi_recorded_bytes now,
                          spi_error *error) {
    if (!recorded.data || !now.data) {
        spi_difference *difference = self->difference;
        spi_difference_side *answered = now.data ? &difference->now : &difference->recorded;
        snprintf(difference->field, sizeof difference->field, "reply");
        answered->value = strdup("\"present\"");
        return answered->value || spi_fail(error, "there is no memory to compare the replies");
    }
    const ProtobufCMessageDescriptor *type = &sixphase__v1__tick_reply__descriptor;
    ProtobufCMessage *old = spi_unpack(type, NULL, recorded.size, recorded.data);
    ProtobufCMessage *fresh = spi_unpack(type, NULL, now.size, now.data);
    self->recorded = old;
    self->now = fresh;
    bool compared = old && fresh ? compare_replies(self, error)
                                 : spi_fail(error, "the %s reply is not a TickReply",
                                            old ? "server's" : "recorded");
    protobuf_c_message_free_unpacked(old, NULL);
    protobuf_c_message_free_unpacked(fresh, NULL);
    return compared;
}

static void note_time(spi_difference *difference, spi_recorded_bytes bytes) {
    Sixphase__V1__Tick *tick =
        spi_unpack(&sixphase__v1__tick__descriptor, NULL, bytes.size, bytes.data);
    for (size_t i = 0; tick && i < tick->n_commands; i++) {
        const Sixphase__V1__Command *command = tick->commands[i];
        if (command->kind_case == SIXPHASE__V1__COMMAND__KIND_SNAPSHOT &&
            (!difference->has_time || command->character == difference->character)) {
            difference->has_time = true;
            difference->time = command->snapshot->time;
        }
    }
    sixphase__v1__tick__free_unpacked(tick, NULL);
}

static bool same_bytes(spi_recorded_bytes a, spi_recorded_bytes b) {
    if (!a.data || !b.data) {
        return a.data == b.data;
    }
    return a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

bool spi_find_difference(const spi_recording_header *header, const spi_recorded_tick *recorded,
                         spi_recorded_bytes now, spi_difference *difference, spi_error *error) {
    if (same_bytes(recorded->reply, now)) {
        return true;
    }
    comparison self = {.header = header, .difference = difference};
    if (!compare_bytes(&self, recorded->reply, now, error)) {
        return false;
    }
    if (difference->field[0]) {
        note_time(difference, recorded->tick);
    }
    return true;
}

void spi_difference_free(spi_difference *difference) {
    free(difference->recorded.value);
    free(difference->recorded.event);
    free(difference->now.value);
    free(difference->now.event);
    *difference = (spi_difference){0};
}
