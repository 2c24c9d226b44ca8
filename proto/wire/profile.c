#include "proto/wire/profile.h"

#include "base/text.h"
#include "core/model/block.h"
#include "core/model/profile_spec.h"
#include "proto/wire/any_field.h"
#include "proto/wire/write.h"

/* ---- The fields of proto/sixphase/v1/profile.proto ------------------------------------------- */

typedef enum field_kind {
    KIND_TEXT,
    KIND_FLOAT,
    KIND_ENUM,
    KIND_FLAG,   /* a bool on the wire, and a bit of `flags` in the struct */
    KIND_VECTOR, /* repeated floats on the wire, and xyz in the struct */
    KIND_STAGES, /* a repeated enum on the wire, and a mask in the struct */
    KIND_MESSAGE,
} field_kind;

enum {
    MAX_FIELDS = 32 /* rows of a message */
};

/* A message is an array of these in order of number, which ends with a zeroed one. */
typedef struct field {
    int number;
    field_kind kind;
    const char *name;
    size_t offset;
    const struct field *message;
    uint32_t bit;

    /* Only a list has these. Its member points to its items, and another counts them. */
    size_t limit;
    size_t item_size;
    size_t count_offset;
    size_t count_size;
} field;

#define FIELD(number, kind, type, member) number, KIND_##kind, #member, offsetof(type, member)
#define FLAG(number, type, flag) FIELD(number, FLAG, type, flags), .bit = (flag)
#define LIST(type, item, count, most)                                                              \
    .limit = (size_t)(most), sizeof(item), offsetof(type, count), sizeof((type){0}.count)

static const field POINT[] = {
    {FIELD(1, TEXT, sp_point, bone)},
    {FIELD(2, VECTOR, sp_point, offset)},
    {FIELD(3, FLOAT, sp_point, weight)},
    {0},
};

static const field REGION[] = {
    {FIELD(1, TEXT, sp_region, name)},
    {FIELD(2, MESSAGE, sp_region, points), POINT,
     LIST(sp_region, sp_point, point_count, SPI_MAX_POINTS)},
    {FIELD(3, TEXT, sp_region, relative_to)},
    {FIELD(4, FLOAT, sp_region, sensitivity)},
    {FLAG(5, sp_region, SP_REGION_WORLD_SPACE)},
    {FIELD(6, TEXT, sp_region, held_by)},
    {0},
};

static const field FOOT[] = {
    {FIELD(1, TEXT, sp_foot, name)},
    {FIELD(2, MESSAGE, sp_foot, points), POINT,
     LIST(sp_foot, sp_point, point_count, SPI_MAX_POINTS)},
    {FIELD(3, TEXT, sp_foot, hip)},
    {FIELD(4, TEXT, sp_foot, knee)},
    {0},
};

static const field MOTION[] = {
    {FLAG(1, sp_profile, SP_PROFILE_DISABLE_SIGNALS)},
    {FLAG(2, sp_profile, SP_PROFILE_DISABLE_REGION_SIGNALS)},
    {FLAG(3, sp_profile, SP_PROFILE_ONLY_DURING_ACTION)},
    {FLAG(4, sp_profile, SP_PROFILE_IGNORE_STATE_TRANSITIONS)},
    {FIELD(5, STAGES, sp_profile, stages)},
    {0},
};

static const field CURVE_KEY[] = {
    {FIELD(1, FLOAT, sp_curve_key, time)},          {FIELD(2, FLOAT, sp_curve_key, value)},
    {FIELD(3, ENUM, sp_curve_key, interpolation)},  {FIELD(4, FLOAT, sp_curve_key, arrive_tangent)},
    {FIELD(5, FLOAT, sp_curve_key, leave_tangent)}, {0},
};

static const field CURVE[] = {
    {FIELD(1, MESSAGE, sp_curve, keys), CURVE_KEY,
     LIST(sp_curve, sp_curve_key, key_count, SPI_MAX_CURVE_KEYS)},
    {0},
};

static const field LOCOMOTION[] = {
    {FIELD(1, ENUM, sp_profile, rate_mode)},
    {FIELD(2, FLOAT, sp_profile, walk_speed)},
    {FIELD(3, FLOAT, sp_profile, run_speed)},
    {FIELD(4, FLOAT, sp_profile, sprint_speed)},
    {FIELD(5, FLOAT, sp_profile, crouch_speed)},
    {FIELD(6, MESSAGE, sp_profile, walk_stride), CURVE},
    {FIELD(7, MESSAGE, sp_profile, run_stride), CURVE},
    {FIELD(8, MESSAGE, sp_profile, crouch_stride), CURVE},
    {FIELD(9, FLOAT, sp_profile, max_rate)},
    {FIELD(10, FLOAT, sp_profile, max_crouch_rate)},
    {FIELD(11, FLOAT, sp_profile, min_rate)},
    {FLAG(12, sp_profile, SP_PROFILE_PLANT_FEET)},
    {0},
};

static const field STRIKE[] = {
    {FIELD(1, TEXT, sp_strike, region)},    {FIELD(2, FLOAT, sp_strike, start)},
    {FIELD(3, FLOAT, sp_strike, peak)},     {FIELD(4, FLOAT, sp_strike, end)},
    {FIELD(5, FLOAT, sp_strike, strength)}, {0},
};

static const field HIT[] = {
    {FIELD(1, TEXT, sp_hit, region)},
    {FIELD(2, FLOAT, sp_hit, open)},
    {FIELD(3, FLOAT, sp_hit, close)},
    {FIELD(4, FLOAT, sp_hit, strength)},
    {0},
};

static const field ACTION[] = {
    {FIELD(1, TEXT, sp_pinned_action, context)},
    {FIELD(2, MESSAGE, sp_pinned_action, strikes), STRIKE,
     LIST(sp_pinned_action, sp_strike, strike_count, SPI_MAX_ACTION_STRIKES)},
    {FIELD(3, MESSAGE, sp_pinned_action, hits), HIT,
     LIST(sp_pinned_action, sp_hit, hit_count, SP_MAX_HITS)},
    {FLAG(4, sp_pinned_action, SP_PINNED_NO_ATTACK)},
    {FIELD(5, FLOAT, sp_pinned_action, confidence)},
    {0},
};

/* Of event.proto. Its character is read and written with the rest of the reply. */
static const field LESSON[] = {
    {FIELD(2, TEXT, spi_lesson_spec, profile)},
    {FIELD(3, MESSAGE, spi_lesson_spec, action), ACTION},
    {FLAG(4, spi_lesson_spec, SPI_LESSON_PROVISIONAL)},
    {0},
};

static const field PROFILE[] = {
    {FIELD(1, TEXT, sp_profile, name)},
    {FIELD(2, ENUM, sp_profile, up_axis)},
    {FIELD(3, FLOAT, sp_profile, meters_per_unit)},
    {FIELD(4, FLOAT, sp_profile, height)},
    {FIELD(5, TEXT, sp_profile, skeleton), LIST(sp_profile, char *, skeleton_count, SPI_MAX_BONES)},
    {FIELD(6, MESSAGE, sp_profile, regions), REGION,
     LIST(sp_profile, sp_region, region_count, SPI_MAX_REGIONS)},
    {FIELD(7, MESSAGE, sp_profile, feet), FOOT,
     LIST(sp_profile, sp_foot, foot_count, SPI_MAX_FEET)},
    /* These two have no struct of their own: their members are the profile's. */
    {8, KIND_MESSAGE, "motion", .message = MOTION},
    {9, KIND_MESSAGE, "locomotion", .message = LOCOMOTION},
    {FIELD(10, MESSAGE, sp_profile, actions), ACTION,
     LIST(sp_profile, sp_pinned_action, action_count, SPI_MAX_ACTIONS)},
    {FIELD(11, VECTOR, sp_profile, forward)},
    {0},
};

static_assert(sizeof(sp_axis) == sizeof(uint32_t), "an enum is copied as 32 bits");

/* Members are copied and not cast, since the table does not know their types. */
static char *pointer_at(const char *member) {
    char *pointer = NULL;
    memcpy(&pointer, member, sizeof pointer);
    return pointer;
}

static uint32_t bits_at(const char *member) {
    uint32_t bits = 0;
    memcpy(&bits, member, sizeof bits);
    return bits;
}

static size_t count_of(const field *list, const char *owner) {
    size_t count = 0;
    memcpy(&count, owner + list->count_offset, list->count_size);
    return count;
}

/* ---- Memory ---------------------------------------------------------------------------------- */

/* What comes before each allocation of a spec. */
typedef union spi_spec_piece {
    union spi_spec_piece *older;
    char room[SPI_ALIGNMENT];
} spi_spec_piece;

void *spi_owned_spec_allocate(spi_owned_spec *owned, size_t count, size_t size, spi_error *error) {
    spi_spec_piece *piece = spi_allocate_zeroed(owned->allocator, 1, sizeof *piece + count * size);
    if (!piece) {
        spi_fail(error, "there is no memory to read a profile");
        return NULL;
    }
    piece->older = owned->pieces;
    owned->pieces = piece;
    return piece + 1;
}

void spi_owned_spec_free(spi_owned_spec *owned) {
    while (owned->pieces) {
        spi_spec_piece *piece = owned->pieces;
        owned->pieces = piece->older;
        spi_release(owned->allocator, piece);
    }
}

/* ---- Reading --------------------------------------------------------------------------------- */

typedef struct reader {
    spi_owned_spec *owned;
    char *text; /* room for the strings to come, each of which is shorter than its field */
    spi_error *error;
} reader;

/* How many values of a field a message has, and how many of them have been read. */
typedef struct progress {
    size_t total;
    size_t done;
} progress;

static sp_status refuse_bytes(const reader *self, const char *cause) {
    return spi_refuse(self->error, SP_BAD_PROFILE,
                      "the bytes are not a sixphase.v1.Profile (%s); `sixphase profile compile` "
                      "makes one from JSON",
                      cause);
}

/* The row that ends the message stands for any field that is unknown, as a group is. */
static const field *find_row(const field *message, const spi_wire_field *found) {
    uint64_t number = spi_wire_is_group(found) ? 0 : found->tag >> 3;
    while (message->number && (uint64_t)message->number != number) {
        message++;
    }
    return message;
}

static bool has_wire_type(const field *row, const spi_wire_field *found) {
    uint64_t type = found->tag & 7;
    switch (row->kind) {
    case KIND_FLOAT:
        return type == SPI_WIRE_32_BITS;
    case KIND_ENUM:
    case KIND_FLAG:
        return type == SPI_WIRE_VARINT;
    case KIND_VECTOR:
        return type == SPI_WIRE_32_BITS ||
               (type == SPI_WIRE_DELIMITED && spi_wire_left(found->content) % sizeof(float) == 0);
    case KIND_STAGES:
        return type == SPI_WIRE_VARINT || type == SPI_WIRE_DELIMITED;
    default:
        return type == SPI_WIRE_DELIMITED;
    }
}

/* The first of two passes, so that a list is refused, or allocated, before any of it is read. */
static sp_status count_values(const reader *self, const field *message, spi_wire_reader in,
                              progress *values) {
    for (spi_wire_field found; in.next != in.end;) {
        if (!spi_wire_read_any_field(&in, &found)) {
            return refuse_bytes(self, "a field is cut off or malformed");
        }
        const field *row = find_row(message, &found);
        if (row->number && !has_wire_type(row, &found)) {
            return refuse_bytes(self, "wrong wire type");
        }
        assert(row - message < MAX_FIELDS);
        values[row - message].total +=
            row->kind == KIND_VECTOR ? spi_wire_left(found.content) / sizeof(float) : 1;
    }
    return SP_OK;
}

static sp_status read_text(reader *self, spi_wire_reader in, char *member) {
    char *text = self->text;
    size_t size = spi_wire_left(in);
    for (size_t i = 0; i < size; i++) {
        text[i] = (char)(in.next[i] ? in.next[i] : '?');
    }
    self->text += size + 1;
    memcpy(member, &text, sizeof text);
    if (memchr(in.next, '\0', size)) {
        return spi_refuse(self->error, SP_BAD_PROFILE, "\"%.64s\" holds a NUL; take it out", text);
    }
    return SP_OK;
}

static sp_status read_vector(const reader *self, spi_wire_reader in, progress *numbers,
                             char *member) {
    if (numbers->total != 0 && numbers->total != 3) {
        return spi_refuse(self->error, SP_BAD_PROFILE, "it has %zu numbers; give x, y and z",
                          numbers->total);
    }
    memcpy(member + numbers->done * sizeof(float), in.next, spi_wire_left(in));
    numbers->done += spi_wire_left(in) / sizeof(float);
    return SP_OK;
}

static void set_bits(char *member, uint32_t mask, bool set) {
    uint32_t bits = set ? bits_at(member) | mask : bits_at(member) & ~mask;
    memcpy(member, &bits, sizeof bits);
}

static sp_status read_stages(const reader *self, spi_wire_reader in, char *member) {
    for (uint64_t number = 0; in.next != in.end;) {
        if (!spi_wire_read_any_varint(&in, &number)) {
            return refuse_bytes(self, "a number is cut off");
        }
        int32_t stage = (int32_t)number;
        if (stage < SP_STAGE_ONSET || stage > SP_STAGE_SETTLE) {
            return spi_refuse(self->error, SP_BAD_PROFILE, "%d is none of the six stages", stage);
        }
        set_bits(member, 1U << stage, true);
    }
    return SP_OK;
}

/* A list has items already if its message comes in parts, which protobuf merges. */
static sp_status grow_list(const reader *self, const field *list, size_t more, char *owner) {
    size_t count = count_of(list, owner);
    if (more > list->limit - count) {
        return spi_refuse(self->error, SP_BAD_PROFILE, "it has %zu %s%s; the limit is %zu",
                          count + more, list->message ? "" : "names in its ", list->name,
                          list->limit);
    }
    char *items = spi_owned_spec_allocate(self->owned, count + more, list->item_size, self->error);
    if (!items) {
        return SP_NO_MEMORY;
    }
    if (count > 0) {
        memcpy(items, pointer_at(owner + list->offset), count * list->item_size);
    }
    memcpy(owner + list->offset, &items, sizeof items);
    return SP_OK;
}

/* NOLINTBEGIN(misc-no-recursion): it goes no deeper than the table does */
static sp_status read_message(reader *self, const field *message, spi_wire_reader in, char *owner);

static sp_status read_value(reader *self, const field *row, const spi_wire_field *found,
                            progress *values, char *member) {
    switch (row->kind) {
    case KIND_TEXT:
        return read_text(self, found->content, member);
    case KIND_FLOAT:
        memcpy(member, found->content.next, sizeof(float));
        return SP_OK;
    case KIND_ENUM:
        memcpy(member, &found->number, sizeof(uint32_t));
        return SP_OK;
    case KIND_FLAG:
        set_bits(member, row->bit, found->number != 0);
        return SP_OK;
    case KIND_VECTOR:
        return read_vector(self, found->content, values, member);
    case KIND_STAGES:
        return read_stages(self, found->content, member);
    default:
        return read_message(self, row->message, found->content, member);
    }
}

static sp_status read_item(reader *self, const field *list, const spi_wire_field *found,
                           progress *items, char *owner) {
    sp_status status = items->done++ == 0 ? grow_list(self, list, items->total, owner) : SP_OK;
    if (status != SP_OK) {
        return status;
    }
    size_t index = count_of(list, owner);
    memcpy(owner + list->count_offset, &(size_t){index + 1}, list->count_size);
    char *item = pointer_at(owner + list->offset) + index * list->item_size;
    status = read_value(self, list, found, items, item);
    if (status == SP_BAD_PROFILE) {
        spi_error_locate(self->error, "%s[%zu]", list->name, index);
    }
    return status;
}

static sp_status read_message(reader *self, const field *message, spi_wire_reader in, char *owner) {
    progress values[MAX_FIELDS] = {0};
    sp_status status = count_values(self, message, in, values);
    for (spi_wire_field found; status == SP_OK && spi_wire_read_any_field(&in, &found);) {
        const field *row = find_row(message, &found);
        if (row->limit > 0) {
            status = read_item(self, row, &found, &values[row - message], owner);
        } else if (row->number) {
            status = read_value(self, row, &found, &values[row - message], owner + row->offset);
            if (status == SP_BAD_PROFILE) {
                spi_error_locate(self->error, "%s", row->name);
            }
        }
    }
    return status;
}
/* NOLINTEND(misc-no-recursion) */

sp_status spi_read_profile(const void *bytes, size_t size, spi_owned_spec *into, spi_error *error) {
    reader self = {into, spi_owned_spec_allocate(into, size, 1, error), error};
    if (!self.text) {
        return SP_NO_MEMORY;
    }
    spi_wire_reader in = {bytes, size ? (const uint8_t *)bytes + size : bytes};
    sp_status status = read_message(&self, PROFILE, in, (char *)&into->spec);
    if (status == SP_BAD_PROFILE) {
        spi_error_locate(error, into->spec.name ? "profile \"%.64s\"" : "the profile",
                         into->spec.name);
    }
    return status;
}

sp_status spi_read_lesson(const void *bytes, size_t size, spi_owned_spec *memory,
                          spi_lesson_spec *lesson, spi_error *error) {
    reader self = {memory, spi_owned_spec_allocate(memory, size, 1, error), error};
    spi_wire_reader in = {bytes, size ? (const uint8_t *)bytes + size : bytes};
    *lesson = (spi_lesson_spec){0};
    return self.text ? read_message(&self, LESSON, in, (char *)lesson) : SP_NO_MEMORY;
}

/* ---- Writing --------------------------------------------------------------------------------- */

static void put(spi_block *out, const void *bytes, size_t size) {
    char *room = spi_block_take(out, char, size);
    if (room) {
        memcpy(room, bytes, size);
    }
}

/* An item of a list is written even if it is empty. Returns whether its content must follow. */
static bool put_length(spi_block *out, const field *row, size_t size) {
    uint8_t bytes[SPI_WIRE_MAX_FIELD];
    if (size > 0 || row->limit > 0) {
        put(out, bytes, (size_t)(spi_wire_put_length(bytes, row->number, size) - bytes));
    }
    return size > 0;
}

/* Any kind but text and messages. */
static uint8_t *write_numbers(uint8_t *out, const field *row, const char *member) {
    uint32_t bits = bits_at(member);
    if (row->kind == KIND_FLOAT) {
        return bits ? spi_wire_put_fixed(out, row->number, member, sizeof(float)) : out;
    }
    if (row->kind == KIND_VECTOR) {
        float xyz[3];
        memcpy(xyz, member, sizeof xyz);
        bool moves = xyz[0] != 0 || xyz[1] != 0 || xyz[2] != 0;
        return spi_wire_put_bytes(out, row->number, xyz, moves ? sizeof xyz : 0);
    }
    if (row->kind == KIND_STAGES) {
        uint8_t stages[SP_STAGE_SETTLE + 1];
        size_t count = 0;
        for (unsigned stage = SP_STAGE_ONSET; stage <= SP_STAGE_SETTLE; stage++) {
            stages[count] = (uint8_t)stage;
            count += bits >> stage & 1;
        }
        return spi_wire_put_bytes(out, row->number, stages, count);
    }
    return spi_wire_put_varint(out, row->number,
                               row->kind == KIND_FLAG ? (bits & row->bit) != 0 : bits);
}

/* NOLINTBEGIN(misc-no-recursion): it goes no deeper than the table does */
static size_t write_message(spi_block *out, const field *message, const char *owner);

static void write_value(spi_block *out, const field *row, const char *member) {
    if (row->kind == KIND_MESSAGE) {
        size_t size = write_message(&(spi_block){0}, row->message, member);
        if (put_length(out, row, size)) {
            write_message(&(spi_block){spi_block_take(out, char, size)}, row->message, member);
        }
    } else if (row->kind == KIND_TEXT) {
        const char *text = spi_text_or_empty(pointer_at(member));
        put_length(out, row, strlen(text));
        put(out, text, strlen(text));
    } else {
        uint8_t bytes[2 * SPI_WIRE_MAX_FIELD];
        put(out, bytes, (size_t)(write_numbers(bytes, row, member) - bytes));
    }
}

static size_t write_message(spi_block *out, const field *message, const char *owner) {
    for (const field *row = message; row->number; row++) {
        const char *first = row->limit > 0 ? pointer_at(owner + row->offset) : owner + row->offset;
        size_t count = row->limit > 0 ? count_of(row, owner) : 1;
        for (size_t i = 0; i < count; i++) {
            write_value(out, row, first + i * row->item_size);
        }
    }
    return out->size;
}
/* NOLINTEND(misc-no-recursion) */

/* NOLINTNEXTLINE(readability-non-const-parameter): the block writes to it */
size_t spi_write_profile(const sp_profile *spec, uint8_t *out) {
    return write_message(&(spi_block){(char *)out}, PROFILE, (const char *)spec);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the block writes to it */
size_t spi_write_lesson(const spi_lesson_spec *lesson, uint8_t *out) {
    return write_message(&(spi_block){(char *)out}, LESSON, (const char *)lesson);
}
