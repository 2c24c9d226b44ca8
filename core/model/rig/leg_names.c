/* A leg's bones are named as its foot is, but for one word: "DEF-foot.L" has "DEF-shin.L". So the
 * side, the layer and any prefix need no reading, and no twist, pole or IK bone fits. */
#include "core/model/rig/leg_names.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"

enum {
    ABSENT = SPI_RIG_ABSENT,
    SEVERAL = -2,
};

typedef enum leg_word {
    THIGH,
    SHIN,
    HIP,   /* beside a thigh, it is a part of the pelvis */
    KNEE,  /* beside a shin, it is a kneecap or a pole */
    LEG,   /* whichever half has no better name */
    EXTRA, /* a joint between the shin and the foot */
    WORD_COUNT,
} leg_word;

static const struct {
    const char *letters;
    leg_word word;
} vocabulary[] = {
    {"thigh", THIGH},    {"thighbend", THIGH}, {"upperleg", THIGH}, {"upleg", THIGH},
    {"legupper", THIGH}, {"femur", THIGH},     {"shin", SHIN},      {"calf", SHIN},
    {"lowerleg", SHIN},  {"lowleg", SHIN},     {"leglower", SHIN},  {"tibia", SHIN},
    {"hip", HIP},        {"knee", KNEE},       {"leg", LEG},        {"ankle", EXTRA},
    {"hock", EXTRA},     {"horselink", EXTRA},
};

typedef struct span {
    const char *start;
    const char *end;
} span;

/* What a foot's name has around its word. */
typedef struct pattern {
    span before;
    span after;
    bool any_index; /* a number may follow, such as an exporter gives each bone */
} pattern;

static span span_of(const char *text) {
    return (span){text, text + strlen(text)};
}

static size_t size_of(span text) {
    return (size_t)(text.end - text.start);
}

static bool is_separator(char c) {
    return c == '_' || c == '-' || c == '.' || c == ' ';
}

static bool starts_with(span text, span start) {
    while (start.start < start.end && text.start < text.end &&
           spi_ascii_lower(*text.start) == spi_ascii_lower(*start.start)) {
        text.start++;
        start.start++;
    }
    return start.start == start.end;
}

/* Some exporters put a bone's ancestors before its name. */
static span without_path(const char *name) {
    span own = span_of(spi_text_or_empty(name));
    for (const char *c = own.start; c < own.end; c++) {
        own.start = *c == '|' || *c == '/' ? c + 1 : own.start;
    }
    return own;
}

static span without_index(span text) {
    while (text.end > text.start && text.end[-1] >= '0' && text.end[-1] <= '9') {
        text.end--;
    }
    return text;
}

static bool find_pattern(span foot, pattern *found) {
    const span words[] = {span_of("foot"), span_of("ankle")};
    for (size_t at = size_of(foot); at-- > 0;) {
        for (size_t i = 0; i < SPI_COUNT(words); i++) {
            span rest = {foot.start + at, foot.end};
            if (starts_with(rest, words[i])) {
                *found = (pattern){.before = {foot.start, rest.start},
                                   .after = {rest.start + size_of(words[i]), foot.end}};
                return true;
            }
        }
    }
    return false;
}

static bool spells(span text, const char *letters) {
    for (const char *c = text.start; c < text.end; c++) {
        if (!is_separator(*c) && spi_ascii_lower(*c) != *letters++) {
            return false;
        }
    }
    return *letters == '\0';
}

/* The word that a name has in place of the foot's, or WORD_COUNT. */
static leg_word read_word(const pattern *foot, span name) {
    name = foot->any_index ? without_index(name) : name;
    if (size_of(name) < size_of(foot->before) + size_of(foot->after)) {
        return WORD_COUNT;
    }
    span word = {name.start + size_of(foot->before), name.end - size_of(foot->after)};
    bool fits =
        starts_with(name, foot->before) && starts_with((span){word.end, name.end}, foot->after);
    for (size_t i = 0; fits && i < SPI_COUNT(vocabulary); i++) {
        if (spells(word, vocabulary[i].letters)) {
            return vocabulary[i].word;
        }
    }
    return WORD_COUNT;
}

/* `bones` has a bone, ABSENT or SEVERAL for each word. */
static spi_rig_leg choose(const int *bones) {
    if (bones[THIGH] != ABSENT) {
        leg_word knee = bones[SHIN] != ABSENT ? SHIN : bones[LEG] != ABSENT ? LEG : KNEE;
        return (spi_rig_leg){bones[THIGH], bones[knee]};
    }
    int knee = bones[bones[SHIN] != ABSENT ? SHIN : KNEE];
    if (bones[HIP] != ABSENT && bones[LEG] != ABSENT) {
        return (spi_rig_leg){SEVERAL, knee};
    }
    return (spi_rig_leg){bones[bones[HIP] != ABSENT ? HIP : LEG], knee};
}

static spi_rig_leg match(const char *const *names, size_t count, int foot, const pattern *form) {
    int bones[WORD_COUNT] = {ABSENT, ABSENT, ABSENT, ABSENT, ABSENT, ABSENT};
    for (size_t i = 0; i < count; i++) {
        leg_word word = read_word(form, without_path(names[i]));
        if (word == WORD_COUNT || spi_text_equal_caseless(names[i], names[foot])) {
            continue;
        }
        int *bone = &bones[word];
        if (*bone == ABSENT) {
            *bone = (int)i;
        } else if (*bone != SEVERAL && !spi_text_equal_caseless(names[i], names[*bone])) {
            *bone = SEVERAL;
        }
    }
    spi_rig_leg leg = choose(bones);
    bool sure = leg.hip >= 0 && leg.knee >= 0 && bones[EXTRA] == ABSENT;
    return sure ? leg : (spi_rig_leg){ABSENT, ABSENT};
}

spi_rig_leg spi_rig_find_leg(const char *const *names, size_t count, int foot) {
    pattern form;
    if (foot == ABSENT || !find_pattern(without_path(names[foot]), &form)) {
        return (spi_rig_leg){ABSENT, ABSENT};
    }
    spi_rig_leg leg = match(names, count, foot, &form);
    pattern indexed = {form.before, without_index(form.after), .any_index = true};
    bool has_index = indexed.after.end != form.after.end;
    return leg.hip == ABSENT && has_index ? match(names, count, foot, &indexed) : leg;
}
