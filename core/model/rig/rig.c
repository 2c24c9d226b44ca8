#include "core/model/rig/rig.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "core/model/rig/bone_name.h"

enum {
    MAX_PREFIX_SIZE = 255,
    /* Rigify's spine is one numbered chain from the hips, which have no number, to the head. */
    RIGIFY_CHEST = 3,
    RIGIFY_HEAD = 6,
};

typedef struct skeleton {
    const char *const *names;
    size_t count;
    const char *prefix; /* left out of the names that have it */
    size_t prefix_size;
    bool rigify_spine;
} skeleton;

typedef struct candidate {
    int index;
    spi_bone_name name;
} candidate;

/* The best bone for each part on each side. */
typedef struct candidates {
    candidate best[SPI_SIDE_RIGHT + 1][SPI_PART_TOE + 1];
} candidates;

static const char *name_at(const skeleton *bones, size_t index) {
    return spi_text_or_empty(bones->names[index]);
}

/* The rest of a name that has the prefix, or NULL. */
static const char *after_prefix(const skeleton *bones, size_t index) {
    const char *name = name_at(bones, index);
    return strncmp(name, bones->prefix, bones->prefix_size) == 0 ? name + bones->prefix_size : NULL;
}

/* Takes one more byte into the prefix, if three quarters of the names agree on it. */
static bool extend_prefix(skeleton *bones) {
    size_t votes[256] = {0};
    for (size_t i = 0; i < bones->count; i++) {
        const char *rest = after_prefix(bones, i);
        if (rest && *rest && 4 * ++votes[(unsigned char)*rest] >= 3 * bones->count) {
            bones->prefix = name_at(bones, i);
            bones->prefix_size++;
            return true;
        }
    }
    return false;
}

static bool is_rigify_spine(const spi_bone_name *name, int number) {
    return name->part == SPI_PART_SPINE && name->number == number &&
           name->blender_copy == (number > 0);
}

static spi_bone_name read_bone(const skeleton *bones, size_t index) {
    const char *rest = after_prefix(bones, index);
    spi_bone_name name = spi_bone_name_read(rest ? rest : name_at(bones, index));
    if (bones->rigify_spine && is_rigify_spine(&name, 0)) {
        name.part = SPI_PART_HIPS;
    } else if (bones->rigify_spine && is_rigify_spine(&name, RIGIFY_CHEST)) {
        name.part = SPI_PART_CHEST;
    } else if (bones->rigify_spine && is_rigify_spine(&name, RIGIFY_HEAD)) {
        name.part = SPI_PART_HEAD;
    }
    return name;
}

/* Of two bones for one part, the plainer name wins. Then the trunk wants the highest link of a
 * chain, and every other part the first. */
static bool is_better(const spi_bone_name *a, const spi_bone_name *b) {
    bool trunk = a->part >= SPI_PART_BELLY && a->part <= SPI_PART_CHEST;
    const int advantages[] = {
        (int)a->layer - (int)b->layer,
        b->words_after - a->words_after,
        b->words_before - a->words_before,
        trunk ? a->level - b->level : 0,
        trunk ? a->number - b->number : b->number - a->number,
    };
    for (size_t i = 0; i < SPI_COUNT(advantages); i++) {
        if (advantages[i] != 0) {
            return advantages[i] > 0;
        }
    }
    return false;
}

static void gather(const skeleton *bones, candidates *found) {
    *found = (candidates){0};
    for (size_t i = 0; i < bones->count; i++) {
        spi_bone_name name = read_bone(bones, i);
        candidate *best = &found->best[name.side][name.part];
        if (best->name.part == SPI_PART_NONE || is_better(&name, &best->name)) {
            *best = (candidate){(int)i, name};
        }
    }
}

/* Whether the head is the end of the spine's chain. A full Rigify rig also has a bone called
 * "head", but that is a control. */
static bool has_rigify_spine(const skeleton *bones, const candidates *found) {
    const spi_bone_name *head = &found->best[SPI_SIDE_CENTER][SPI_PART_HEAD].name;
    for (size_t i = 0; i < bones->count; i++) {
        spi_bone_name name = read_bone(bones, i);
        if (is_rigify_spine(&name, RIGIFY_HEAD) &&
            (head->part == SPI_PART_NONE || name.layer > head->layer)) {
            return true;
        }
    }
    return false;
}

/* The bone for the first of the parts that has one, unless a later one is in a better layer. */
static int choose(const skeleton *bones, const candidate *side, const spi_body_part *parts) {
    const candidate *chosen = NULL;
    for (; *parts != SPI_PART_NONE; parts++) {
        const candidate *next = &side[*parts];
        if (next->name.part != SPI_PART_NONE &&
            (!chosen || next->name.layer > chosen->name.layer)) {
            chosen = next;
        }
    }
    if (!chosen) {
        return SPI_RIG_ABSENT;
    }
    size_t first = 0;
    while (!spi_text_equal_caseless(name_at(bones, first), name_at(bones, (size_t)chosen->index))) {
        first++;
    }
    return (int)first;
}

#define CHOOSE(bones, side, ...)                                                                   \
    choose(bones, side, (const spi_body_part[]){__VA_ARGS__, SPI_PART_NONE})

static spi_rig_side choose_side(const skeleton *bones, const candidate *side) {
    spi_rig_side limbs = {
        .hand = CHOOSE(bones, side, SPI_PART_HAND, SPI_PART_WRIST, SPI_PART_PALM, SPI_PART_FOREARM),
        .foot = CHOOSE(bones, side, SPI_PART_FOOT, SPI_PART_ANKLE),
        .toe = CHOOSE(bones, side, SPI_PART_TOE),
    };
    /* Where the ankle has a bone and the toes have none, as in SMPL, the "foot" is the ball. */
    int ankle = CHOOSE(bones, side, SPI_PART_ANKLE);
    if (limbs.toe == SPI_RIG_ABSENT && ankle != SPI_RIG_ABSENT && ankle != limbs.foot) {
        limbs.toe = limbs.foot;
        limbs.foot = ankle;
    }
    return limbs;
}

static spi_rig find(skeleton bones) {
    candidates found;
    gather(&bones, &found);
    if (has_rigify_spine(&bones, &found)) {
        bones.rigify_spine = true;
        gather(&bones, &found);
    }
    const candidate *center = found.best[SPI_SIDE_CENTER];
    return (spi_rig){
        .hips = CHOOSE(&bones, center, SPI_PART_HIPS, SPI_PART_PELVIS),
        .torso = CHOOSE(&bones, center, SPI_PART_CHEST, SPI_PART_SPINE, SPI_PART_TORSO,
                        SPI_PART_BELLY, SPI_PART_HIPS, SPI_PART_PELVIS),
        .head = CHOOSE(&bones, center, SPI_PART_HEAD),
        .left = choose_side(&bones, found.best[SPI_SIDE_LEFT]),
        .right = choose_side(&bones, found.best[SPI_SIDE_RIGHT]),
    };
}

typedef struct lack {
    int count;
    char parts[128];
} lack;

static lack find_lack(const spi_rig *rig) {
    const struct {
        int bone;
        const char *name;
    } needed[] = {
        {rig->torso, "hips or spine"}, {rig->head, "head"},
        {rig->left.hand, "left hand"}, {rig->right.hand, "right hand"},
        {rig->left.foot, "left foot"}, {rig->right.foot, "right foot"},
    };
    lack lacking = {0};
    for (size_t i = 0; i < SPI_COUNT(needed); i++) {
        if (needed[i].bone == SPI_RIG_ABSENT) {
            size_t used = strlen(lacking.parts);
            snprintf(lacking.parts + used, sizeof lacking.parts - used, "%s%s",
                     lacking.count++ ? ", " : "", needed[i].name);
        }
    }
    return lacking;
}

bool spi_rig_find(const char *const *names, size_t count, spi_rig *rig, spi_error *error) {
    skeleton bones = {.names = names, .count = count, .prefix = ""};
    *rig = find(bones);

    /* A prefix may hold words that mislead, as "Big_Boss_" does. But what most names share may
     * also be a word that matters, so the reading that finds more is kept. */
    while (bones.prefix_size < MAX_PREFIX_SIZE && extend_prefix(&bones)) {
    }
    if (bones.prefix_size > 0) {
        spi_rig unprefixed = find(bones);
        if (find_lack(&unprefixed).count < find_lack(rig).count) {
            *rig = unprefixed;
        }
    }

    lack lacking = find_lack(rig);
    return lacking.count == 0 ||
           spi_fail(error,
                    "no bone's name tells these parts of a humanoid: %s; name them as Unreal "
                    "(\"hand_l\") or Mixamo (\"LeftHand\") does",
                    lacking.parts);
}
