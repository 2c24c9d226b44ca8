#include "core/model/rig/rig.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "core/model/limits.h"
#include "core/model/rig/bone_name.h"
#include "core/model/rig/leg_names.h"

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
    bool indexed; /* an exporter has put a number of its own after each name */
    bool rigify_spine;
    int usual_words_before; /* the head's; a bone with more may be an accessory */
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

static bool is_rigify_spine(const spi_bone_name *name, int number) {
    return name->part == SPI_PART_SPINE && name->number == number &&
           name->blender_copy == (number > 0);
}

static spi_bone_name read_bone(const skeleton *bones, size_t index) {
    const char *rest = after_prefix(bones, index);
    spi_bone_name name = spi_bone_name_read(rest ? rest : name_at(bones, index));
    if (bones->indexed && name.ends_in_number && name.number_count == 1) {
        name.number = 0;
        name.blender_copy = false;
    }
    if (bones->rigify_spine && is_rigify_spine(&name, 0)) {
        name.part = SPI_PART_HIPS;
    } else if (bones->rigify_spine && is_rigify_spine(&name, RIGIFY_CHEST)) {
        name.part = SPI_PART_CHEST;
    } else if (bones->rigify_spine && is_rigify_spine(&name, RIGIFY_HEAD)) {
        name.part = SPI_PART_HEAD;
    }
    return name;
}

/* Only the names with a body-part word have a say in how the rig is named: hair, cloth and props
 * may be many, and follow rules of their own. */
typedef struct voters {
    bool includes[SPI_MAX_BONES];
    size_t count;
    size_t ending_in_number;
    bool two_numbers; /* some name has them */
} voters;

static void find_voters(const skeleton *bones, voters *found) {
    *found = (voters){0};
    for (size_t i = 0; i < bones->count && i < SPI_MAX_BONES; i++) {
        spi_bone_name name = read_bone(bones, i);
        if (name.has_part_word) {
            found->includes[i] = true;
            found->count++;
            found->ending_in_number += name.ends_in_number;
            found->two_numbers |= name.ends_in_number && name.number_count > 1;
        }
    }
}

static bool is_carried(const voters *all, size_t votes) {
    return 4 * votes >= 3 * all->count;
}

/* Takes one more byte into the prefix, if three quarters of the voters agree on it. */
static bool extend_prefix(skeleton *bones, const voters *all) {
    size_t votes[256] = {0};
    for (size_t i = 0; i < bones->count && i < SPI_MAX_BONES; i++) {
        const char *rest = all->includes[i] ? after_prefix(bones, i) : NULL;
        if (rest && *rest && is_carried(all, ++votes[(unsigned char)*rest])) {
            bones->prefix = name_at(bones, i);
            bones->prefix_size++;
            return true;
        }
    }
    return false;
}

/* Of two bones for one part, the plainer name wins, and then the better layer. Then the trunk wants
 * the highest link of a chain, and every other part the first. */
static bool is_better(const spi_bone_name *a, const spi_bone_name *b) {
    bool trunk = a->part >= SPI_PART_BELLY && a->part <= SPI_PART_CHEST;
    const int advantages[] = {
        b->words_after - a->words_after, b->words_before - a->words_before,
        (int)a->layer - (int)b->layer,   b->lone_letters - a->lone_letters,
        trunk ? a->level - b->level : 0, trunk ? a->number - b->number : b->number - a->number,
    };
    for (size_t i = 0; i < SPI_COUNT(advantages); i++) {
        if (advantages[i] != 0) {
            return advantages[i] > 0;
        }
    }
    return false;
}

/* "chest_armor" is no chest, and "HeadTop" no head. But a suffix that all of a side's parts have is
 * only how the rig is named. */
static void drop_accessories(candidate *side) {
    int fewest = INT_MAX;
    for (int part = SPI_PART_HIPS; part <= SPI_PART_TOE; part++) {
        if (side[part].name.part != SPI_PART_NONE && side[part].name.words_after < fewest) {
            fewest = side[part].name.words_after;
        }
    }
    for (int part = SPI_PART_HIPS; part <= SPI_PART_TOE; part++) {
        if (side[part].name.words_after > fewest) {
            side[part] = (candidate){0};
        }
    }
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
    for (size_t side = 0; side < SPI_COUNT(found->best); side++) {
        drop_accessories(found->best[side]);
    }
}

static bool is_plainer_or_deeper(const spi_bone_name *a, const spi_bone_name *b) {
    return a->words_before != b->words_before ? a->words_before < b->words_before
                                              : a->layer > b->layer;
}

/* Whether the head is the end of the spine's chain. A full Rigify rig also has a bone called
 * "head", but that is a control. */
static bool has_rigify_spine(const skeleton *bones, const candidates *found) {
    const spi_bone_name *head = &found->best[SPI_SIDE_CENTER][SPI_PART_HEAD].name;
    const spi_bone_name *spine = &found->best[SPI_SIDE_CENTER][SPI_PART_SPINE].name;
    for (size_t i = 0; i < bones->count; i++) {
        spi_bone_name name = read_bone(bones, i);
        if (is_rigify_spine(&name, RIGIFY_HEAD) && name.words_after <= spine->words_after &&
            (head->part == SPI_PART_NONE || is_plainer_or_deeper(&name, head))) {
            return true;
        }
    }
    return false;
}

/* As "armor_chest" has, beside "head". */
static bool has_unusual_start(const skeleton *bones, const candidate *bone) {
    return bone->name.words_before > bones->usual_words_before;
}

static bool outranks(const skeleton *bones, const candidate *a, const candidate *b) {
    bool unusual = has_unusual_start(bones, a);
    return unusual != has_unusual_start(bones, b) ? !unusual : a->name.layer > b->name.layer;
}

/* The bone for the first of the parts that has one, unless a later one outranks it. */
static int choose(const skeleton *bones, const candidate *side, const spi_body_part *parts) {
    const candidate *chosen = NULL;
    for (; *parts != SPI_PART_NONE; parts++) {
        const candidate *next = &side[*parts];
        if (next->name.part != SPI_PART_NONE && (!chosen || outranks(bones, next, chosen))) {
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
    if (limbs.toe == SPI_RIG_ABSENT && ankle != SPI_RIG_ABSENT && ankle != limbs.foot &&
        !outranks(bones, &side[SPI_PART_FOOT], &side[SPI_PART_ANKLE])) {
        limbs.toe = limbs.foot;
        limbs.foot = ankle;
    }
    return limbs;
}

static spi_rig find(skeleton bones, const voters *all) {
    bones.indexed = all->two_numbers && is_carried(all, all->ending_in_number);
    candidates found;
    gather(&bones, &found);
    if (has_rigify_spine(&bones, &found)) {
        bones.rigify_spine = true;
        gather(&bones, &found);
    }
    const candidate *center = found.best[SPI_SIDE_CENTER];
    bones.usual_words_before = center[SPI_PART_HEAD].name.words_before;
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

/* A prefix may hold words that mislead, as "Big_Boss_" does. But what most names share may also be
 * a word that matters, so the reading that finds more is kept. */
static void try_without_prefix(skeleton bones, const voters *all, spi_rig *rig) {
    int lacking = find_lack(rig).count;
    while (lacking > 0 && bones.prefix_size < MAX_PREFIX_SIZE && extend_prefix(&bones, all)) {
    }
    if (bones.prefix_size > 0) {
        voters unprefixed_voters;
        find_voters(&bones, &unprefixed_voters);
        spi_rig unprefixed = find(bones, &unprefixed_voters);
        if (find_lack(&unprefixed).count < lacking) {
            *rig = unprefixed;
        }
    }
}

bool spi_rig_find(const char *const *names, size_t count, spi_rig *rig, spi_error *error) {
    skeleton bones = {.names = names, .count = count, .prefix = ""};
    voters all;
    find_voters(&bones, &all);
    *rig = find(bones, &all);

    try_without_prefix(bones, &all, rig);

    /* A prefix that runs into the words, as in "mixamorighips", hides them, so all names vote. */
    memset(all.includes, true, sizeof all.includes);
    all.count = count < SPI_MAX_BONES ? count : SPI_MAX_BONES;
    try_without_prefix(bones, &all, rig);

    rig->left.leg = spi_rig_find_leg(names, count, rig->left.foot);
    rig->right.leg = spi_rig_find_leg(names, count, rig->right.foot);

    lack lacking = find_lack(rig);
    return lacking.count == 0 ||
           spi_fail(error,
                    "no bone's name tells these parts of a humanoid: %s; name them as Unreal "
                    "(\"hand_l\") or Mixamo (\"LeftHand\") does",
                    lacking.parts);
}
