#include "core/model/rig/bone_name.h"

#include <stddef.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

enum {
    MAX_NUMBER = 9999
};

typedef enum word_kind {
    WORD_PART,
    WORD_SIDE,
    WORD_LAYER,
    WORD_LEVEL,
    WORD_FORE,
    WORD_DIGIT,  /* names one finger or toe */
    WORD_HELPER, /* marks a bone that is not the part that it names */
    WORD_FILLER, /* says nothing */
} word_kind;

/* Words of one meaning, each followed by a space. */
typedef struct synonyms {
    const char *words;
    word_kind kind;
    int value;
    bool alone; /* never the start of a longer run: "lfoot" is not "lf" and "oot" */
} synonyms;

static const synonyms vocabulary[] = {
    {"hip hips ", WORD_PART, SPI_PART_HIPS},
    {"pelvis ", WORD_PART, SPI_PART_PELVIS},
    {"abdomen waist back ", WORD_PART, SPI_PART_BELLY},
    {"torso ", WORD_PART, SPI_PART_TORSO},
    {"spine ", WORD_PART, SPI_PART_SPINE},
    {"chest thorax ribcage ", WORD_PART, SPI_PART_CHEST},
    {"head ", WORD_PART, SPI_PART_HEAD},
    {"arm ", WORD_PART, SPI_PART_ARM},
    {"elbow radius ", WORD_PART, SPI_PART_FOREARM},
    {"wrist ", WORD_PART, SPI_PART_WRIST},
    {"hand ", WORD_PART, SPI_PART_HAND},
    {"palm ", WORD_PART, SPI_PART_PALM},
    {"ankle ", WORD_PART, SPI_PART_ANKLE},
    {"foot ", WORD_PART, SPI_PART_FOOT},
    {"toe toes ball ", WORD_PART, SPI_PART_TOE},
    {"l left ", WORD_SIDE, SPI_SIDE_LEFT},
    {"r right ", WORD_SIDE, SPI_SIDE_RIGHT},
    {"lf lt lft ", WORD_SIDE, SPI_SIDE_LEFT, .alone = true},
    {"rt rgt ", WORD_SIDE, SPI_SIDE_RIGHT, .alone = true},
    {"org ", WORD_LAYER, SPI_LAYER_ORIGINAL},
    {"def ", WORD_LAYER, SPI_LAYER_DEFORMING},
    {"up upper ", WORD_LEVEL, 1},
    {"low lower ", WORD_LEVEL, -1},
    {"fore ", WORD_FORE},
    {"finger fingers thumb index mid middle ring pinky pinkie little big small ", WORD_DIGIT},
    {"ik fk ctrl ctl control pole target effector tweak mch vis wgt vb ", WORD_HELPER},
    {"twist roll share helper corrective adj sec inner outer fwd bck ", WORD_HELPER},
    {"end nub tip leaf socket slot attach prop weapon heel eye ", WORD_HELPER},
    {"base bend bone joint jnt ", WORD_FILLER},
};

typedef struct reading {
    spi_bone_name bone;
    bool fore;
    bool digit;
    bool helper;
} reading;

static bool is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}

static bool is_lower(char c) {
    return c >= 'a' && c <= 'z';
}

static bool is_numeral(char c) {
    return c >= '0' && c <= '9';
}

/* The length of the run of letters that `text` starts with, up to a change of case that starts a
 * word: "Left" of "LeftHand", and "IK" of "IKFoot". */
static size_t run_size(const char *text) {
    size_t size = 0;
    while (is_upper(text[size])) {
        size++;
    }
    if (size > 1) {
        return is_lower(text[size]) ? size - 1 : size;
    }
    while (is_lower(text[size])) {
        size++;
    }
    return size;
}

/* The length of the longest known word that starts the `size` letters at `text`, or 0. */
static size_t match_word(const char *text, size_t size, const synonyms **meaning) {
    size_t longest = 0;
    for (size_t i = 0; i < SPI_COUNT(vocabulary); i++) {
        for (const char *word = vocabulary[i].words; *word; word = strchr(word, ' ') + 1) {
            size_t same = 0;
            while (same < size && word[same] == spi_ascii_lower(text[same])) {
                same++;
            }
            if (word[same] == ' ' && same > longest && (same == size || !vocabulary[i].alone)) {
                longest = same;
                *meaning = &vocabulary[i];
            }
        }
    }
    return longest;
}

static void take_word(reading *so_far, const synonyms *meaning) {
    spi_bone_name *bone = &so_far->bone;
    switch (meaning->kind) {
    case WORD_PART:
        bone->words_before += bone->words_after + (bone->part != SPI_PART_NONE);
        bone->words_after = 0;
        bone->has_part_word = true;
        bone->number = 0;
        bone->number_count = 0;
        bone->blender_copy = false;
        bone->part = (spi_body_part)meaning->value;
        break;
    case WORD_SIDE:
        bone->side = (spi_body_side)meaning->value;
        break;
    case WORD_LAYER:
        bone->layer = (spi_bone_layer)meaning->value;
        break;
    case WORD_LEVEL:
        bone->level = meaning->value;
        break;
    case WORD_FORE:
        so_far->fore = true;
        break;
    case WORD_DIGIT:
        so_far->digit = true;
        break;
    case WORD_HELPER:
        so_far->helper = true;
        break;
    case WORD_FILLER:
        break;
    }
}

/* A run may be several words, as "lowerarm" is. It counts only if all of it is known, so that
 * "handle" is no hand. */
static size_t take_letters(reading *so_far, const char *text) {
    size_t size = run_size(text);
    reading attempt = *so_far;
    for (size_t done = 0; done < size;) {
        const synonyms *meaning = NULL;
        done += match_word(text + done, size - done, &meaning);
        if (!meaning) {
            so_far->bone.words_after += size > 1;
            so_far->bone.lone_letters += size == 1;
            return size;
        }
        take_word(&attempt, meaning);
    }
    *so_far = attempt;
    return size;
}

static size_t take_number(spi_bone_name *bone, const char *text) {
    size_t size = 0;
    int number = 0;
    for (; is_numeral(text[size]); size++) {
        number = number * 10 + (text[size] - '0');
        number = number < MAX_NUMBER ? number : MAX_NUMBER;
    }
    if (bone->number_count++ == 0) {
        bone->number = number;
        bone->blender_copy = size == 3;
    }
    bone->ends_in_number = text[size] == '\0';
    return size;
}

/* The part that the words name together. */
static spi_body_part whole_part(const reading *words) {
    spi_body_part part = words->bone.part;
    bool of_a_limb = part >= SPI_PART_ARM;
    if (words->helper || (words->digit && of_a_limb)) {
        return SPI_PART_NONE;
    }
    if (part == SPI_PART_ARM && (words->fore || words->bone.level < 0)) {
        return SPI_PART_FOREARM;
    }
    if (words->fore) {
        return part == SPI_PART_FOOT ? SPI_PART_TOE : SPI_PART_NONE;
    }
    return part;
}

spi_bone_name spi_bone_name_read(const char *name) {
    reading words = {0};
    while (*name) {
        if (is_upper(*name) || is_lower(*name)) {
            name += take_letters(&words, name);
        } else if (is_numeral(*name)) {
            name += take_number(&words.bone, name);
        } else if (strchr(":|/", *name++)) {
            words = (reading){0};
        }
    }
    words.bone.part = whole_part(&words);
    return words.bone;
}
