/* Calibration for Sixphase: from a skeleton and poses sampled from its clips, the profile that fits
 * the character, and each clip's speed, footfalls, hits and strikes. It is the method of
 * `sixphase calibrate`, for an engine's editor or importer, which knows the clips as they will
 * play.
 *
 * It reads no file and starts no thread. Separate calibrations share nothing. sixphase.h's rules
 * for structs, units and text hold here too, but memory comes from malloc. */
#ifndef SIXPHASE_CALIBRATE_H
#define SIXPHASE_CALIBRATE_H

#include "sixphase.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- What to measure ------------------------------------------------------------------------- */

/* Around a mesh that hangs from a bone and is not skinned; in a hand, it tells a weapon's reach. It
 * turns with the bone, but has the units of the poses. In an array, set the size of each. */
typedef struct sp_mesh_box {
    uint32_t size;
    uint32_t bone; /* its index; a bone may have several boxes */
    float least[3];
    float greatest[3];
} sp_mesh_box;

enum {
    /* The frames are a capture's own, and a curve goes through them. By default they are samples of
     * an animator's keys, and the motion goes straight from one to the next. */
    SP_CLIP_CAPTURED = 1 << 0,
};

/* Evenly spaced poses, from the clip's time 0 to its end, both included. 60 a second are enough.
 * Leave any root motion in. In an array, set the size of each. */
typedef struct sp_sampled_clip {
    uint32_t size;
    uint32_t flags; /* SP_CLIP_* */
    /* The context that its plays start with. Words such as "walk" or "slash" in it are clues. */
    const char *name;
    size_t frame_count;     /* times the bones, at most 2^24 */
    double frame_time;      /* seconds from one frame to the next, 0.001 to 1; a pose needs none */
    const float *positions; /* frame after frame: xyz for each bone, in component space */
    const float *rotations; /* likewise, xyzw */
} sp_sampled_clip;

typedef struct sp_character {
    uint32_t size;
    sp_axis up_axis; /* default: told from the motion, which a character that lies still misleads */
    /* Default, and also if it makes the body under 0.2 m or over 10 m: told from the body's size */
    float meters_per_unit;
    uint32_t reserved; /* 0 */

    const char *const *bone_names;
    const int32_t *parents; /* for each bone, the index of an earlier one, or -1 */
    size_t bone_count;      /* 1 to 2048 */
    const sp_mesh_box *boxes;
    size_t box_count;

    const sp_sampled_clip *clips; /* no two of one name */
    size_t clip_count;            /* 1 to 1024 */

    /* A rig that is already described. Its height, meters_per_unit, forward, regions and feet count
     * before those that are found, where it gives them. One with regions and no feet has none. */
    const sp_profile *rig;
} sp_character;

/* ---- Measuring ------------------------------------------------------------------------------- */

/* The results, or why there are none. All that you get from it lasts until it is freed. The items
 * of an array that you get lie as far apart as their `size` says. */
typedef struct sp_calibration sp_calibration;

/* Blocks while it measures, for some milliseconds a clip. Returns NULL only when memory runs out;
 * the functions below take that as a calibration that has failed with SP_NO_MEMORY. */
SP_API sp_calibration *sp_calibrate(const sp_character *character);

SP_API void sp_calibration_free(sp_calibration *calibration);

/* One sentence on why it failed, or else on the last call below that did, or "". */
SP_API const char *sp_calibration_error(const sp_calibration *calibration);

/* Fills `profile`, whose size you set, with the rig, the gaits' speeds and a pinned action for each
 * clip. Give it a name, and it is fit for sp_define_profile. If the calibration has failed, this
 * and the next function return why. */
SP_API sp_status sp_calibration_profile(sp_calibration *calibration, sp_profile *profile);

/* A foot lands or lifts. */
typedef struct sp_clip_footfall {
    uint32_t size;
    sp_footfall_kind kind; /* SP_FOOTFALL_LIFT if it lifts */
    const char *foot;
    float time;     /* seconds into the clip */
    float strength; /* its fastest descent, in body heights a second; 0 if it lifts */
} sp_clip_footfall;

typedef struct sp_measured_clip {
    uint32_t size;
    float ground_speed; /* at which its feet carry it, in units a second; 0 if they go nowhere */
    float travel_speed; /* of its own root motion; 0 if it is in place */
    /* For sp_locomotion, by the clip's name or else by its speed. Both are 0 if it is no gait: if
     * it goes nowhere, or is not named as one and attacks or does not end as it began. */
    float gait;
    float crouch;
    float confidence; /* from 0 to 1, in its hits or in there being none */

    const sp_clip_footfall *footfalls; /* in order of time; of a loop, those of one lap */
    size_t footfall_count;
    const sp_hit *hits; /* in the order in which they open; with none, it is no attack */
    size_t hit_count;
    const sp_strike *strikes; /* in order of peak */
    size_t strike_count;
} sp_measured_clip;

/* Fills `clip`, whose size you set, for the character's clip of that index. */
SP_API sp_status sp_calibration_clip(sp_calibration *calibration, size_t index,
                                     sp_measured_clip *clip);

#ifdef __cplusplus
}
#endif

#endif
