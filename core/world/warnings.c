#include "core/world/warnings.h"

#include "core/model/number.h"

/* Seconds that a symptom must last: longer than a hitch, a hit-stop or a loading frame. */
#define PATIENCE 2.0
/* Seconds for which a refusal is news, in a session that has gone on since. */
#define REFUSAL_NEWS 5.0
/* Seconds of a float clock's grain that hide how long uneven frames took, and that blur any strike.
 */
#define ROUGH_GRAIN (1.0f / 128)
#define COARSE_GRAIN (1.0f / 32)

enum {
    HABITUAL_GAPS = 8,   /* in a row: more than the hitches of a level that loads */
    HABITUAL_FLOATS = 8, /* in a row: more than a finer clock has by chance */
};

/* What a rule looks at, and where it puts its advice. */
typedef struct exam {
    const spi_session *session;
    const spi_profile *profile;
    const spi_session_vitals *vitals;
    const spi_pose *pose; /* NULL if there is none yet */
    double now;
    spi_error *advice;
} exam;

#define warn(e, ...) (!spi_fail((e)->advice, __VA_ARGS__))

static bool expects_snapshots(const exam *e) {
    return e->profile->region_count > 0 && !e->profile->motion.disable_signals;
}

static bool refusals(const exam *e) {
    const spi_refusal_note *last = e->vitals->refusals.last;
    if (!last) {
        return false;
    }
    bool gone_on = e->vitals->analyzed_at > last->at || !expects_snapshots(e);
    return (!gone_on || e->now - last->at < REFUSAL_NEWS) && warn(e, "refused: %s", last->message);
}

/* A clock of 64 or 128 Hz has only floats too, but its steps never stray from their beat. */
static bool coarse_clock(const exam *e) {
    const spi_analyzer *analyzer = &e->session->analyzer;
    const spi_continuity *continuity = &analyzer->continuity;
    float grain = spi_float_grain(analyzer->last.time);
    return continuity->float_steps >= HABITUAL_FLOATS &&
           grain >= (continuity->beat.lag != 0 ? ROUGH_GRAIN : COARSE_GRAIN) &&
           warn(e,
                "its times are 32-bit floats, which by now move in steps of %.0f ms, so strikes "
                "may be mistimed or doubled; keep the game's clock in a double",
                1000.0 * grain);
}

static bool only_gaps(const exam *e) {
    return e->session->analyzer.continuity.gaps >= HABITUAL_GAPS &&
           warn(e, "its snapshots are over 0.3 s apart, so no motion is followed from one to the "
                   "next; send one each frame, with its time in seconds");
}

static bool no_snapshots(const exam *e) {
    double silence = e->now - e->vitals->snapshot_at;
    double standstill = e->now - e->vitals->analyzed_at;
    if (!expects_snapshots(e) || e->session->preview) {
        return false;
    }
    if (standstill < PATIENCE) {
        return coarse_clock(e) || only_gaps(e);
    }
    if (silence < PATIENCE) {
        return warn(e,
                    "for %.0f s every snapshot has had the same time, so none is analyzed; unless "
                    "the game is paused, send its clock in seconds",
                    standstill);
    }
    return warn(e, "no snapshot has been accepted %s %.0f s%s; %s",
                e->vitals->snapshots ? "for" : "since it was opened", silence,
                e->vitals->snapshots ? "" : " ago",
                e->session->pose_source_bound
                    ? "a pose source is bound, so say each frame that its bones are final"
                    : "submit one each frame, or bind a pose source");
}

static bool frozen_bones(const exam *e) {
    const spi_analyzer *analyzer = &e->session->analyzer;
    double frozen = analyzer->last.time - analyzer->continuity.refreshed_at;
    return e->profile->bone_count > 0 && !e->session->preview && frozen >= PATIENCE &&
           warn(e,
                "no required bone has moved in %.0f s of snapshots; a dedicated server skips "
                "animation unless the mesh is set to refresh its bones when it is not rendered",
                frozen);
}

static bool boundaries_waiting(const exam *e) {
    unsigned queued = e->session->analyzer.boundaries.count;
    double waited = e->now - e->vitals->queued_at;
    return queued > 0 && waited >= PATIENCE &&
           warn(e, "%u %s waited for %.0f s; a boundary takes effect only with %s", queued,
                queued == 1 ? "boundary has" : "boundaries have", waited,
                e->session->preview ? "an advance to a new snapshot"
                                    : "a snapshot of a later time");
}

static bool not_analyzed(const exam *e) {
    const spi_motion_settings *motion = &e->profile->motion;
    const char *cause = NULL;
    if (motion->disable_signals) {
        cause = e->vitals->boundaries ? "disable_signals, so its boundaries do nothing" : NULL;
    } else if (e->profile->region_count == 0) {
        cause = e->vitals->boundaries ? "no regions; give it some, or a skeleton" : NULL;
    } else if (motion->only_during_action && e->vitals->boundaries == 0) {
        cause = "only_during_action, and no action or montage has ever been started";
    } else if (motion->disable_region_signals && e->profile->bone_count > 0) {
        cause = "disable_region_signals, so only the travel is analyzed";
    }
    if (cause) {
        return warn(e, "profile \"%s\" has %s", e->profile->name, cause);
    }
    return e->session->preview && e->vitals->snapshots > 1 && e->vitals->analyses == 0 &&
           warn(e, "it is a preview, and has never been advanced to one of its snapshots");
}

static double farthest_bone(const exam *e) {
    double farthest = 0;
    for (uint32_t i = 0; e->pose && i < e->profile->bone_count; i++) {
        farthest = spi_max(farthest, spi_length(spi_pose_bone(e->pose, i)));
    }
    return farthest;
}

/* The bounds are wide, since nobody has told us which bones these are. Metres for centimetres, and
 * bones in world space, are still far outside them. */
static bool wrong_size(const exam *e) {
    double height = e->profile->height;
    double reach = farthest_bone(e);
    if (reach > 5 * height || (reach > 0 && reach < height / 30)) {
        return warn(
            e,
            "the farthest bone is %.3g units from the component's origin, but the "
            "profile's height is %.3g; set meters_per_unit and height to the poses' units%s",
            reach, height, reach > height ? ", and send bones in component space" : "");
    }
    double meters = height * e->profile->meters_per_unit;
    return (meters < 0.05 || meters > 100) &&
           warn(e,
                "a height of %.3g at %.3g meters_per_unit is %.3g m; the default speeds depend on "
                "both being right",
                height, (double)e->profile->meters_per_unit, meters);
}

/* A body with two feet is tallest along its up axis, unless it lies down. */
static bool wrong_up_axis(const exam *e) {
    if (!e->pose || e->profile->foot_count != 2) {
        return false;
    }
    spi_vec sole = spi_pose_bone(e->pose, e->profile->feet[0].points[0].bone);
    spi_vec extent = spi_zero();
    for (uint32_t i = 0; i < e->profile->bone_count; i++) {
        extent = spi_lanes_max(extent, spi_lanes_abs(spi_sub(spi_pose_bone(e->pose, i), sole)));
    }
    int up = spi_profile_up(e->profile);
    int longest = SPI_LANE(extent, 1) > SPI_LANE(extent, 0) ? 1 : 0;
    longest = SPI_LANE(extent, 2) > SPI_LANE(extent, longest) ? 2 : longest;
    return SPI_LANE(extent, longest) >
               spi_maxf(2.5f * SPI_LANE(extent, up), 0.65f * e->profile->height) &&
           warn(e,
                "the body stands along %c, but the profile's up_axis is %c; unless the character "
                "is lying down, set up_axis",
                'X' + longest, 'X' + up);
}

static bool rate_clamped(const exam *e) {
    const spi_session_vitals *vitals = e->vitals;
    return spi_session_rate_is_stuck(vitals) && e->now - vitals->unclamped_at >= PATIENCE &&
           warn(e,
                "for %.0f s no allowed play rate has fitted the speed, now %.4g, so the feet "
                "slide; check the speed's unit, the gait, the scale and the authored speeds",
                e->now - vitals->unclamped_at, (double)vitals->locomotion.speed);
}

bool spi_session_warns(const spi_session *session, spi_warning warning, double now,
                       spi_error *advice) {
    static bool (*const rules[])(const exam *) = {
        [SPI_WARNING_REFUSALS] = refusals,
        [SPI_WARNING_NO_SNAPSHOTS] = no_snapshots,
        [SPI_WARNING_FROZEN_BONES] = frozen_bones,
        [SPI_WARNING_BOUNDARIES_WAITING] = boundaries_waiting,
        [SPI_WARNING_NOT_ANALYZED] = not_analyzed,
        [SPI_WARNING_WRONG_SIZE] = wrong_size,
        [SPI_WARNING_WRONG_UP_AXIS] = wrong_up_axis,
        [SPI_WARNING_RATE_CLAMPED] = rate_clamped,
    };
    exam e = {session, session->profile, &session->vitals, spi_session_pose(session), now, advice};
    return rules[warning](&e);
}
