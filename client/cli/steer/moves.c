#include "client/cli/steer/moves.h"

#include <limits.h>
#include <string.h>

#include "base/text.h"
#include "client/calibration/clip_rig.h"
#include "client/calibration/gaits.h"
#include "client/cli/profile/misfit.h"
#include "client/cli/profile/profile_file.h"

/* The cosine of the widest angle between a walk and a run that can be blended. */
static const float SAME_WAY = 0.9f;

static bool find_profile(spi_moves *moves, const spi_clip_set *file, const char *source,
                         spi_error *error) {
    spi_clip_rig rig;
    if (!spi_clip_rig_find(&rig, file, error)) {
        return false;
    }
    if (!source) {
        return spi_profile_create(&rig.profile, NULL, &moves->profile, error) == SP_OK;
    }
    spi_performance any;
    spi_profile_file given;
    if (spi_performance_open_any(&any, &file->clips[0], &rig.hints, error) &&
        spi_profile_file_load(source, &any, &given, error)) {
        spi_warn_of_misfits(given.profile, &any);
        moves->profile = spi_profile_hold(given.profile);
        spi_profile_file_free(&given);
    }
    spi_performance_close(&any);
    return moves->profile != NULL;
}

static bool perform(spi_performance *performance, const spi_moves *moves, const spi_clip *clip,
                    spi_error *error) {
    spi_body_hints hints = {moves->profile->height, true, spi_profile_up(moves->profile)};
    return spi_performance_open_any(performance, clip, &hints, error);
}

static bool try_clip(spi_move *move, const spi_moves *moves, const spi_clip *clip,
                     spi_error *error) {
    spi_performance performance;
    bool read = perform(&performance, moves, clip, error) &&
                spi_move_try(move, &moves->legs, &performance, error);
    spi_performance_close(&performance);
    return read;
}

static bool take_clip(spi_move *move, const spi_moves *moves, const spi_clip *clip,
                      spi_error *error) {
    return clip && try_clip(move, moves, clip, error) &&
           (move->clip || spi_fail(error,
                                   "the clip \"%s\" has no steady strides; give one that "
                                   "walks or runs",
                                   clip->name));
}

/* The plainest name among the clips that go somewhere; of equals, the first. */
static bool search(spi_move *move, const spi_moves *moves, const spi_clip_set *file,
                   spi_gait_kind kind, spi_error *error) {
    int least_doubt = INT_MAX;
    for (const spi_clip *clip = file->clips; clip < file->clips + file->clip_count; clip++) {
        spi_gait_name name = spi_gait_name_read(clip->name);
        if (name.gait == kind && name.doubt < least_doubt && clip != moves->walk.clip) {
            if (!try_clip(move, moves, clip, error)) {
                return false;
            }
            least_doubt = move->clip == clip ? name.doubt : least_doubt;
        }
    }
    return true;
}

static bool find_walk(spi_moves *moves, const spi_clip_set *file, const char *name,
                      spi_error *error) {
    if (name || file->clip_count == 1) {
        return take_clip(&moves->walk, moves, spi_clip_file_choose(file, name, error), error);
    }
    return search(&moves->walk, moves, file, SPI_GAIT_WALK, error) &&
           (moves->walk.clip ||
            spi_fail(error, "no clip with steady strides is named as a walk; give --walk NAME"));
}

static bool find_run(spi_moves *moves, const spi_clip_set *file, const char *name,
                     spi_error *error) {
    spi_move *run = &moves->run;
    if (!(name ? take_clip(run, moves, spi_clip_file_choose(file, name, error), error)
               : search(run, moves, file, SPI_GAIT_RUN, error))) {
        return false;
    }
    return !run->clip || glms_vec3_dot(run->gait.forward, moves->walk.gait.forward) > SAME_WAY ||
           spi_fail(error,
                    "\"%s\" goes another way than \"%s\"; give a --walk and a --run that "
                    "can be blended",
                    run->clip->name, moves->walk.clip->name);
}

/* The shortest name with the word in it. */
static const spi_clip *search_idle(const spi_clip_set *file, spi_error *error) {
    const spi_clip *idle = NULL;
    for (const spi_clip *clip = file->clips; clip < file->clips + file->clip_count; clip++) {
        if (spi_text_find_caseless(clip->name, "idle") &&
            (!idle || strlen(clip->name) < strlen(idle->name))) {
            idle = clip;
        }
    }
    if (!idle) {
        spi_fail(error, "no clip is named as an idle; give --idle NAME");
    }
    return idle;
}

static bool find_idle(spi_moves *moves, const spi_clip_set *file, const char *name,
                      spi_error *error) {
    moves->idle = name || file->clip_count == 1 ? spi_clip_file_choose(file, name, error)
                                                : search_idle(file, error);
    spi_performance performance;
    if (!moves->idle || !perform(&performance, moves, moves->idle, error)) {
        return false;
    }
    for (size_t i = 0; i < moves->legs.point_count; i++) {
        moves->standing[i] = spi_legs_locate(&moves->legs, i, &performance, performance.first_time);
    }
    spi_performance_close(&performance);
    return true;
}

bool spi_moves_find(spi_moves *moves, const spi_clip_set *file, const char *profile,
                    spi_move_names names, spi_error *error) {
    *moves = (spi_moves){0};
    if (!find_profile(moves, file, profile, error)) {
        return false;
    }
    if (moves->profile->foot_count == 0) {
        return spi_fail(error, "the character has no feet; give a --profile that names them");
    }
    moves->legs = spi_legs_find(moves->profile, &file->clips[0].skeleton);
    return find_walk(moves, file, names.walk, error) && find_run(moves, file, names.run, error) &&
           find_idle(moves, file, names.idle, error);
}

void spi_moves_free(spi_moves *moves) {
    spi_move_free(&moves->walk);
    spi_move_free(&moves->run);
    spi_profile_release(moves->profile);
    *moves = (spi_moves){0};
}
