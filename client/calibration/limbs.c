#include "client/calibration/limbs.h"

#include <math.h>
#include <stdlib.h>

#include "core/model/rig/bone_name.h"

/* Lengths are heights. */
static const float SHORTEST_LEG = 0.2f; /* a shorter branch off a leg is another toe */
static const float SHORTEST_LIMB = 0.06f;
static const float LONGEST_EXTREMITY = 0.3f; /* a hand with its fingers, a head with its ears */
static const float LONGEST_FOOT = 0.16f;
static const float SHORTEST_LINK = 0.01f;
static const float SHORTEST_FOOT = 0.04f;
static const float LEAST_RISE = 0.04f;

static const float LEAST_GROUNDED = 0.35f; /* as a share of the most grounded end */
static const float LEAST_AT_ZERO = 0.5f;   /* of the time, for a foot */
static const float TWIN_RATIO = 0.8f;

enum {
    NONE = SPI_CLIP_NO_PARENT,
    MOST_LINKS_TO_HIPS = 2, /* that rise: from a root on the floor, by way of a centre of mass */
};

typedef struct finder {
    const int *parents;
    const spi_bone_stats *stats;
    int bone_count;
    bool taken[SPI_CLIP_MAX_BONES]; /* a limb found so far hangs from it */
} finder;

static int above(const finder *self, int bone) {
    int parent = self->parents[bone];
    return parent != NONE && self->stats[parent].in_body ? parent : NONE;
}

/* From an end up to where its chain joins a limb found so far. A single link counts for nothing:
 * a limb has a knee or an elbow, and an IK target or a socket has none. */
static float free_length(const finder *self, int bone) {
    float length = 0;
    int links = 0;
    for (; bone != NONE && !self->taken[bone]; bone = above(self, bone)) {
        length += self->stats[bone].length;
        links += self->stats[bone].length >= SHORTEST_LINK;
    }
    return links > 1 ? length : 0;
}

static void take(finder *self, int bone) {
    for (; bone != NONE; bone = above(self, bone)) {
        self->taken[bone] = true;
    }
}

/* A chain, as it is climbed from its end. */
typedef struct chain {
    int bone;
    float length;
    float top_links[2];
} chain;

static void climb(const finder *self, chain *climbed) {
    float link = self->stats[climbed->bone].length;
    *climbed =
        (chain){above(self, climbed->bone), climbed->length + link, {link, climbed->top_links[0]}};
}

static bool are_alike(float a, float b) {
    return fminf(a, b) + SHORTEST_LINK >= TWIN_RATIO * fmaxf(a, b);
}

/* Whether two ends' chains are built alike from where they part. Their toes may differ. */
static bool are_twins(const finder *self, int end, int other_end) {
    chain a = {end};
    chain b = {other_end};
    while (a.bone != b.bone) {
        climb(self, a.bone > b.bone ? &a : &b);
    }
    return are_alike(a.length, b.length) && are_alike(a.top_links[0], b.top_links[0]) &&
           are_alike(a.top_links[1], b.top_links[1]);
}

static int most_grounded(const finder *self, bool must_step) {
    int best = NONE;
    for (int bone = 0; bone < self->bone_count; bone++) {
        const spi_bone_stats *own = &self->stats[bone];
        if (own->is_end && (own->steps || !must_step) &&
            (best == NONE || own->grounded > self->stats[best].grounded) &&
            free_length(self, bone) >= SHORTEST_LEG) {
            best = bone;
        }
    }
    return best;
}

static size_t find_grounded_ends(finder *self, int *ends) {
    /* In a set of idles nothing steps, and what stands on the floor is the best guess. */
    bool must_step = most_grounded(self, true) != NONE;
    size_t count = 0;
    while (count < SPI_MAX_FEET) {
        int end = most_grounded(self, must_step);
        float least = count ? LEAST_GROUNDED * self->stats[ends[0]].grounded : 0;
        if (end == NONE || self->stats[end].grounded <= least) {
            break;
        }
        take(self, end);
        ends[count++] = end;
    }
    return count;
}

static spi_limb foot_at(const finder *self, int tip) {
    int bone = tip;
    float length = 0;
    while (length < SHORTEST_FOOT && above(self, bone) != NONE &&
           length + self->stats[bone].length <= LONGEST_FOOT) {
        length += self->stats[bone].length;
        bone = above(self, bone);
    }
    return (spi_limb){bone, tip};
}

static int compare_bones(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

/* A tail may drag on the floor too, but only a leg has a twin. */
static spi_limbs find_lowest_twins(finder *self) {
    int ends[SPI_MAX_FEET];
    size_t count = find_grounded_ends(self, ends);
    qsort(ends, count, sizeof *ends, compare_bones);
    spi_limbs found = {0};
    for (size_t i = 0; i < count; i++) {
        bool has_twin = false;
        for (size_t other = 0; other < count; other++) {
            has_twin |= other != i && are_twins(self, ends[i], ends[other]);
        }
        if (has_twin) {
            found.limbs[found.count++] = foot_at(self, ends[i]);
        }
    }
    found.foot_count = found.count;
    return found;
}

static bool is_named_as_an_arm(const spi_skeleton *skeleton, int tip) {
    for (int bone = tip; bone != NONE; bone = skeleton->parents[bone]) {
        spi_body_part part = spi_bone_name_read(skeleton->names[bone]).part;
        if (part >= SPI_PART_ARM) {
            return part <= SPI_PART_PALM;
        }
    }
    return false;
}

/* The bone at which the limbs all part. */
static int fork_of(const finder *self, const spi_limbs *ends) {
    int fork = ends->limbs[0].tip;
    for (size_t i = 1; i < ends->count; i++) {
        for (int other = ends->limbs[i].tip; other != fork;) {
            int *later = other > fork ? &other : &fork;
            *later = above(self, *later);
        }
    }
    return fork;
}

/* The links that rise to a bone, as a back's do to the shoulders. */
static int count_rising_links(const finder *self, int bone) {
    int count = 0;
    for (; above(self, bone) != NONE; bone = above(self, bone)) {
        count += self->stats[bone].level - self->stats[above(self, bone)].level > LEAST_RISE;
    }
    return count;
}

/* The lowest ends of a body with no legs are its fingers. An animal's forelegs may be named as arms
 * are, but not its hind legs too. */
static bool are_hands(const finder *self, const spi_skeleton *skeleton, const spi_limbs *ends) {
    bool named = true;
    bool reach_the_floor = false;
    for (const spi_limb *end = ends->limbs; end < ends->limbs + ends->count; end++) {
        named = named && is_named_as_an_arm(skeleton, end->tip);
        reach_the_floor |= self->stats[end->tip].at_zero >= LEAST_AT_ZERO;
    }
    int rises = count_rising_links(self, fork_of(self, ends));
    return named || rises > (reach_the_floor ? MOST_LINKS_TO_HIPS : 0);
}

spi_limbs spi_find_feet(const spi_skeleton *skeleton, const spi_bone_stats *stats) {
    finder self = {skeleton->parents, stats, (int)skeleton->bone_count};
    spi_limbs ends = find_lowest_twins(&self);
    return ends.count > 0 && !are_hands(&self, skeleton, &ends) ? ends : (spi_limbs){0};
}

static bool forks(const finder *self, int bone) {
    int children = 0;
    for (int other = bone + 1; other < self->bone_count; other++) {
        children += self->stats[other].in_body && self->parents[other] == bone;
    }
    return children > 1;
}

/* The hand rather than a finger, and the head rather than an ear. */
static int extremity_at(const finder *self, int tip) {
    int extremity = tip;
    float length = self->stats[tip].length;
    for (int bone = above(self, tip); bone != NONE && !self->taken[bone];
         bone = above(self, bone)) {
        extremity = length <= LONGEST_EXTREMITY && forks(self, bone) ? bone : extremity;
        length += self->stats[bone].length;
    }
    return extremity;
}

static int longest_free_end(const finder *self) {
    int best = NONE;
    float longest = SHORTEST_LIMB;
    for (int bone = 0; bone < self->bone_count; bone++) {
        float length = self->stats[bone].is_end ? free_length(self, bone) : 0;
        best = length > longest ? bone : best;
        longest = fmaxf(longest, length);
    }
    return best;
}

/* So that no finger or toe of a limb becomes a limb of its own. */
static void take_all_below(finder *self, int top) {
    bool below[SPI_CLIP_MAX_BONES] = {0};
    take(self, top);
    below[top] = true;
    for (int bone = top + 1; bone < self->bone_count; bone++) {
        below[bone] = self->parents[bone] != NONE && below[self->parents[bone]];
        self->taken[bone] |= below[bone];
    }
}

void spi_add_other_limbs(const spi_skeleton *skeleton, const spi_bone_stats *stats,
                         spi_limbs *found) {
    finder self = {skeleton->parents, stats, (int)skeleton->bone_count};
    for (size_t i = 0; i < found->count; i++) {
        take_all_below(&self, found->limbs[i].bone);
    }
    for (int tip = longest_free_end(&self); tip != NONE && found->count < SPI_MAX_LIMBS;
         tip = longest_free_end(&self)) {
        int bone = extremity_at(&self, tip);
        take_all_below(&self, bone);
        found->limbs[found->count++] = (spi_limb){bone, bone};
    }
}
