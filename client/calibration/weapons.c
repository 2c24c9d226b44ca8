#include "client/calibration/weapons.h"

#include "client/calibration/clip_rig.h"
#include "client/clips/motion/geometry.h"
#include "core/hits/words.h"

static const float SHORTEST_WEAPON = 0.18f; /* heights; a glove or a finger reaches less far */
/* A weapon is held near one end, or else is slender, as a staff is. A shield is neither. */
static const float LOPSIDED = 1.5f;
static const float SLENDER = 3;

/* A skinned weapon has no box, but often a bone at its tip. */
static const char WEAPON_WORDS[] = "weapon* sword* blade* axe spear staff hammer mace dagger";

/* A game hangs its weapons from a socket, which riggers aim along the blade: its Y axis. */
static const char SOCKET_WORDS[] = "handslot slot socket holder grip prop item";
static const float USUAL_BLADE = 0.45f; /* heights */

static bool hangs_from(const spi_skeleton *skeleton, int bone, int hand) {
    while (bone > hand) {
        bone = skeleton->parents[bone];
    }
    return bone == hand;
}

/* The middle of the box's far end, or 0 if it has no weapon's shape. */
static vec3s tip_of_box(const spi_bone_box *box) {
    vec3s least = spi_vector(box->least[0], box->least[1], box->least[2]);
    vec3s greatest = spi_vector(box->greatest[0], box->greatest[1], box->greatest[2]);
    vec3s size = glms_vec3_sub(greatest, least);
    int axis = size.x >= fmaxf(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    float width = fmaxf(size.raw[(axis + 1) % 3], size.raw[(axis + 2) % 3]);
    bool upward = greatest.raw[axis] >= -least.raw[axis];
    vec3s tip = glms_vec3_center(least, greatest);
    tip.raw[axis] = upward ? greatest.raw[axis] : least.raw[axis];
    float beyond = fabsf(tip.raw[axis]);
    bool is_weapon =
        beyond > LOPSIDED * (size.raw[axis] - beyond) || size.raw[axis] > SLENDER * width;
    return is_weapon ? tip : glms_vec3_zero();
}

/* To a thousandth of a height or finer, for people who read the profile. */
static float rounded(float length, float height) {
    float steps = powf(10, ceilf(log10f(1000 / height)));
    return roundf(length * steps) / steps + 0.0f;
}

typedef struct find {
    vec3s offset;
    float rank; /* how far a weapon that is there reaches; below that, a socket; 0 for neither */
} find;

static find look_at(const spi_clip *clip, int bone, int hand, float height) {
    const spi_skeleton *skeleton = &clip->skeleton;
    float shortest = SHORTEST_WEAPON * height;
    if (skeleton->boxes && skeleton->boxes[bone].present) {
        vec3s tip = tip_of_box(&skeleton->boxes[bone]);
        return (find){tip, glms_vec3_norm(tip) > shortest ? glms_vec3_norm(tip) : 0};
    }
    bool is_weapon = spi_words_include(skeleton->names[bone], WEAPON_WORDS);
    float reach = glms_vec3_distance(spi_clip_position(clip, clip->first_frame, bone),
                                     spi_clip_position(clip, clip->first_frame, hand));
    if (is_weapon && reach > shortest) {
        return (find){.rank = reach};
    }
    bool is_socket = is_weapon || spi_words_include(skeleton->names[bone], SOCKET_WORDS);
    return (find){spi_vector(0, USUAL_BLADE * height, 0), is_socket ? shortest : 0};
}

bool spi_find_weapon(const spi_clip *clip, int hand, float height, sp_point *tip) {
    const spi_skeleton *skeleton = &clip->skeleton;
    float best = 0;
    for (int bone = hand; bone < (int)skeleton->bone_count; bone++) {
        const char *name = skeleton->names[bone];
        if (!hangs_from(skeleton, bone, hand) || spi_clip_rig_bone(skeleton, name) != bone) {
            continue;
        }
        find it = look_at(clip, bone, hand, height);
        if (it.rank > best && isfinite(it.rank)) {
            *tip = (sp_point){name,
                              {rounded(it.offset.x, height), rounded(it.offset.y, height),
                               rounded(it.offset.z, height)}};
            best = it.rank;
        }
    }
    return best > 0;
}
