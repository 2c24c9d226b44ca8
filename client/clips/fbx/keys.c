#include "client/clips/fbx/keys.h"

#include <math.h>

#include "client/clips/fbx/array.h"

/* The flags of a key. */
enum {
    CONSTANT = 0x2,
    CUBIC = 0x8,
    CONSTANT_NEXT = 0x100, /* of a constant key */
    TCB = 0x200,
    USER = 0x400,
    FLAT_BESIDE_EQUAL = 0x1000,
    TIME_INDEPENDENT = 0x2000,
    NO_OVERSHOOT = 0x4000,
    WEIGHTED_OUT = 0x1000000,
    WEIGHTED_NEXT_IN = 0x2000000,
};

/* The data of a key: two slopes, two weights packed in one, and velocities; or else TCB's three. */
enum {
    OUT_SLOPE = 0,
    NEXT_IN_SLOPE = 1,
    WEIGHTS = 2,
    TENSION = 0,
    CONTINUITY = 1,
    BIAS = 2,
    DATA_COUNT = 4,
};

enum {
    FULL_WEIGHT = 9999,
    FIRST_VERSION_WITH_BITS = 7200, /* in which ASCII gives the data's bits, as integers */
};

typedef enum column {
    TIMES,
    VALUES,
    FLAGS, /* these three are for runs of keys */
    DATA,
    RUN_LENGTHS,
    COLUMN_COUNT
} column;

static const char *const column_names[COLUMN_COUNT] = {
    "KeyTime", "KeyValueFloat", "KeyAttrFlags", "KeyAttrDataFloat", "KeyAttrRefCount",
};

typedef union word {
    uint32_t bits;
    float real;
} word;

typedef struct attributes {
    uint32_t flags;
    word data[DATA_COUNT];
} attributes;

static bool is_word(double number) {
    return number >= INT32_MIN && number <= UINT32_MAX && number == floor(number);
}

static uint32_t bits_of(double number) {
    return is_word(number) ? (uint32_t)(int64_t)number : 0;
}

static attributes attributes_of(const spi_fbx_array *columns, size_t run, int64_t version) {
    attributes of = {.flags = bits_of(columns[FLAGS].numbers[run])};
    bool has_bits = columns[DATA].was_ascii && version >= FIRST_VERSION_WITH_BITS;
    for (size_t i = 0; i < DATA_COUNT && run * DATA_COUNT + i < columns[DATA].count; i++) {
        double number = columns[DATA].numbers[run * DATA_COUNT + i];
        of.data[i] = has_bits && is_word(number) ? (word){.bits = bits_of(number)}
                                                 : (word){.real = (float)number};
    }
    return of;
}

/* The straight lines to a key's neighbours. At an end, the one that is there stands for both. */
typedef struct chords {
    double in_span;
    double out_span;
    double in_slope;
    double out_slope;
    bool at_end;
} chords;

static chords chords_at(const spi_fbx_key *key, bool is_first, bool is_last) {
    chords of = {.in_span = is_first ? 0 : key->time - key[-1].time,
                 .out_span = is_last ? 0 : key[1].time - key->time};
    of.in_slope = of.in_span > 0 ? ((double)key->value - key[-1].value) / of.in_span : 0;
    of.out_slope = of.out_span > 0 ? ((double)key[1].value - key->value) / of.out_span : 0;
    of.at_end = of.in_span == 0 || of.out_span == 0;
    if (of.at_end) {
        of.in_slope = of.out_slope = of.in_slope + of.out_slope;
    }
    return of;
}

/* A bias of 1 leans a slope onto the chord that leaves, and -1 onto the one that enters. Past 5 it
 * also steepens the slope outright. */
static double biased_slope(chords to, double bias) {
    double middle = (to.in_slope + to.out_slope) / 2;
    double lean = bias * (to.out_slope - middle);
    double excess = fmax(fabs(bias) - 5, 0);
    return middle + lean + copysign(40 * excess * excess, fabs(lean) > 1e-4 ? lean : bias);
}

static double automatic_slope(const spi_fbx_key *key, chords to, uint32_t flags, double bias) {
    bool is_extreme = to.at_end || to.in_slope * to.out_slope <= 0;
    bool is_beside_equal = to.in_slope == 0 || to.out_slope == 0;
    if ((flags & NO_OVERSHOOT && is_extreme) || (flags & FLAT_BESIDE_EQUAL && is_beside_equal)) {
        return 0;
    }
    double slope = biased_slope(to, flags & TIME_INDEPENDENT ? 0 : bias);
    if (flags & TIME_INDEPENDENT && !to.at_end) { /* from one neighbour to the other */
        slope =
            (to.in_slope * to.in_span + to.out_slope * to.out_span) / (to.in_span + to.out_span);
    }
    if (flags & NO_OVERSHOOT) { /* neither handle may pass a neighbour's value, or turn back */
        double steepest =
            fmin(fabs(to.in_slope) / key->in.weight, fabs(to.out_slope) / key->out.weight);
        slope = to.in_slope > 0 ? fmin(fmax(slope, 0), steepest) : fmax(fmin(slope, 0), -steepest);
    }
    return slope;
}

/* What the file holds in place of these slopes is their bias, in percent and away from the key. */
static void set_automatic_slopes(spi_fbx_key *key, chords to, uint32_t flags) {
    key->in.slope = (float)automatic_slope(key, to, flags, -key->in.slope / 100.0);
    key->out.slope = (float)automatic_slope(key, to, flags, key->out.slope / 100.0);
}

/* Kochanek and Bartels' tension, continuity and bias. At an end, the one chord counts twice. */
static void set_tcb_slopes(spi_fbx_key *key, chords to, const word *data) {
    double slack = (1.0 - data[TENSION].real) / (to.at_end ? 1 : 2);
    double before = to.in_span > 0 ? slack * (1.0 + data[BIAS].real) * to.in_slope : 0;
    double after = to.out_span > 0 ? slack * (1.0 - data[BIAS].real) * to.out_slope : 0;
    double continuity = data[CONTINUITY].real;
    key->in.slope = (float)(before * (1 - continuity) + after * (1 + continuity));
    key->out.slope = (float)(before * (1 + continuity) + after * (1 - continuity));
}

static float weight_of(bool is_weighted, uint32_t packed) {
    return is_weighted ? fminf((float)(packed & 0xFFFF) / FULL_WEIGHT, 1) : 1.0f / 3;
}

/* A key holds the tangent that leaves it, and the one that enters the next. One that works out its
 * own tangents overrules what the key before it held. */
static void shape_key(spi_fbx_key *key, const attributes *by, bool is_first, bool is_last) {
    uint32_t weights = by->data[WEIGHTS].bits;
    spi_fbx_tangent next_in = {by->flags & TCB ? 0 : by->data[NEXT_IN_SLOPE].real,
                               weight_of(by->flags & WEIGHTED_NEXT_IN, weights >> 16)};
    key->out =
        (spi_fbx_tangent){by->data[OUT_SLOPE].real, weight_of(by->flags & WEIGHTED_OUT, weights)};
    chords to = chords_at(key, is_first, is_last);
    if (by->flags & CONSTANT) {
        key->interpolation = by->flags & CONSTANT_NEXT ? SPI_FBX_HOLD_NEXT : SPI_FBX_HOLD;
        key->out.slope = next_in.slope = 0;
    } else if (by->flags & CUBIC) {
        key->interpolation = SPI_FBX_CUBIC;
        if (by->flags & TCB) {
            set_tcb_slopes(key, to, by->data);
        } else if (!(by->flags & USER)) {
            set_automatic_slopes(key, to, by->flags);
        }
    } else {
        key->interpolation = SPI_FBX_LINEAR;
        key->out.slope = next_in.slope = (float)to.out_slope;
    }
    if (!is_last) {
        key[1].in = next_in;
    }
}

/* Keys past the last run are like it, and with no run at all they are linear. */
static void shape_keys(spi_fbx_key *keys, const spi_fbx_array *columns, int64_t version) {
    size_t count = columns[TIMES].count;
    attributes current = {0};
    size_t run = 0;
    double run_end = 0;
    for (size_t i = 0; i < count; i++) {
        for (; (double)i >= run_end && run < columns[FLAGS].count; run++) {
            current = attributes_of(columns, run, version);
            run_end += run < columns[RUN_LENGTHS].count ? columns[RUN_LENGTHS].numbers[run] : 1;
        }
        shape_key(&keys[i], &current, i == 0, i + 1 == count);
    }
}

static bool make_keys(spi_fbx_reader *reader, const spi_fbx_array *columns, spi_fbx_curve *curve) {
    size_t count = columns[TIMES].count;
    if (columns[VALUES].count != count) {
        return spi_fail(reader->error,
                        "a curve in the FBX has %zu times but %zu values; export it again", count,
                        columns[VALUES].count);
    }
    spi_fbx_key *keys = spi_fbx_keep(reader, count, sizeof *keys);
    if (!keys) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        keys[i].time = columns[TIMES].numbers[i] / reader->ticks_per_second;
        keys[i].value = (float)columns[VALUES].numbers[i];
        if (!isfinite(keys[i].time) || (i > 0 && keys[i].time < keys[i - 1].time)) {
            return spi_fail(reader->error, "the times of a curve's keys in the FBX are out of "
                                           "order or not finite; export it again");
        }
    }
    shape_keys(keys, columns, reader->document.version);
    curve->keys = keys;
    curve->key_count = count;
    return true;
}

static spi_fbx_extension extension_in(const spi_fbx_record *record) {
    const spi_fbx_record *type = spi_fbx_child(record, "Type");
    spi_fbx_text letter = spi_fbx_text_at(type, 0); /* which a binary file holds as a number */
    int64_t repetitions = spi_fbx_integer_at(spi_fbx_child(record, "Repetition"), 0, -1);
    return (spi_fbx_extension){
        .kind = (char)spi_fbx_integer_at(type, 0, letter.size == 1 ? letter.bytes[0] : 0),
        .repetitions = repetitions < 0 ? INFINITY : (double)repetitions,
    };
}

const spi_fbx_curve *spi_fbx_read_curve(spi_fbx_reader *reader, spi_fbx_object *object) {
    if (object->made) {
        return object->made;
    }
    spi_fbx_curve *curve = spi_fbx_keep(reader, 1, sizeof *curve);
    spi_fbx_array columns[COLUMN_COUNT] = {0};
    bool read = curve != NULL;
    for (int i = 0; read && i < COLUMN_COUNT; i++) {
        read = spi_fbx_read_array(&reader->document, object->record, column_names[i], &columns[i],
                                  reader->error);
    }
    if (read && make_keys(reader, columns, curve)) {
        curve->before = extension_in(spi_fbx_child(object->record, "Pre-Extrapolation"));
        curve->after = extension_in(spi_fbx_child(object->record, "Post-Extrapolation"));
        object->made = curve;
    }
    for (int i = 0; i < COLUMN_COUNT; i++) {
        spi_fbx_array_free(&columns[i]);
    }
    return object->made;
}
