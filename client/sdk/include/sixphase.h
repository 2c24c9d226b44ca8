/* Sixphase: hit windows, footfalls, planted feet and motion stages for a game's characters, worked
 * out in the game's own process or by a server.
 *
 * Threads. The SDK starts none and takes no lock. Use a client from one thread at a time; separate
 * clients share nothing. No call blocks: commands are queued, sp_flush ends their tick, and sp_poll
 * collects the answers.
 *
 * Structs. Zero or NULL is the default of every field. A struct with a `size` field can grow in
 * later releases, so set that field to the struct's sizeof; SP_DEFAULT and SP_WITH do it for you.
 * What you pass in is borrowed only for the call.
 *
 * Errors. A call that fails changes nothing, and sp_last_error says why and what to do. What only
 * the world can tell comes back later, as SP_EVENT_REFUSAL. `sixphase show` has the last of both.
 *
 * Units. Lengths are in the profile's units, and times in seconds of the game's clock. Text is
 * UTF-8, and a name or context is at most 255 bytes of it. */
#ifndef SIXPHASE_H
#define SIXPHASE_H

#include <stddef.h>
#include <stdint.h>

/* On Windows the plain declarations link with either the DLL or the static library. SP_USE_DLL
 * saves a jump in each call to the DLL, and SP_BUILD_DLL is for compiling the SDK into one of your
 * own. */
#if defined(_WIN32) && defined(SP_BUILD_DLL)
#define SP_API __declspec(dllexport)
#elif defined(_WIN32) && defined(SP_USE_DLL)
#define SP_API __declspec(dllimport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define SP_API __attribute__((visibility("default")))
#else
#define SP_API
#endif

/* A struct with its size set and all else at its default: sp_action jab = SP_DEFAULT(sp_action). */
#ifdef __cplusplus
#define SP_DEFAULT(type)                                                                           \
    ([] {                                                                                          \
        auto sp_struct = type();                                                                   \
        sp_struct.size = sizeof sp_struct;                                                         \
        return sp_struct;                                                                          \
    }())
#else
#define SP_DEFAULT(type) ((type){.size = sizeof(type)})

/* A pointer to a struct with its size and these fields set: SP_WITH(sp_action, .context = "jab").
 * It lasts until the end of the enclosing block. C++ has no such literals, so this is C only. */
#define SP_WITH(type, ...) (&(type){.size = sizeof(type), __VA_ARGS__})
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Clients --------------------------------------------------------------------------------- */

/* One world. Whatever its server does not answer, since it is gone, hangs or has no room, a world
 * in this process does. */
typedef struct sp_client sp_client;

/* Later releases may add values to any enum here: let a switch have a default. */
typedef enum sp_status {
    SP_OK = 0,
    SP_NO_SESSION = 1,        /* the character is not open */
    SP_NO_PROFILE = 2,        /* no profile of that name was defined */
    SP_BAD_PROFILE = 3,       /* whatever is wrong with a profile */
    SP_LENGTH_MISMATCH = 4,   /* an array does not fit the number of bones */
    SP_BAD_BONE_NAME = 5,     /* a bone's name is empty or "None" */
    SP_NOT_FINITE = 6,        /* a number is NaN or infinite */
    SP_MISSING_BONE = 7,      /* a required bone is absent */
    SP_STALE_TIME = 8,        /* a snapshot is older than one accepted before */
    SP_ANALYSIS_DISABLED = 9, /* the profile has switched the signals off */
    SP_BAD_COMMAND = 10,      /* a value or a call that makes no sense here */
    SP_OVER_LIMIT = 11,       /* a limit or a queue is exhausted */
    SP_NO_MEMORY = 100,
    SP_DISCONNECTED = 101, /* the client has ended for good */
} sp_status;

enum {
    SP_CONNECT_TLS = 1 << 0,      /* also implied by `ca_pem` or `server_name` */
    SP_CONNECT_INSECURE = 1 << 1, /* lets the token go beyond loopback without TLS */
    /* The world runs in this process, and gives the events that a server would, bit for bit. With
     * an `address` it is also shown to that server, for the tools, which changes no answer. */
    SP_CONNECT_IN_PROCESS = 1 << 2,
};

typedef struct sp_options {
    uint32_t size;
    /* "HOST:PORT" or "unix:PATH", or several with commas between them, which are tried in turn;
     * default "127.0.0.1:7466", or in process none */
    const char *address;
    const char *world; /* how tools know this game server; default: the server picks a name */

    /* Give both or neither; default malloc and free. Memory must be aligned as malloc's is. */
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *memory);
    void *user;

    const char *ca_pem;      /* the certificates to trust, as PEM text; default the system's */
    const char *server_name; /* that the certificate must be for; default the address's host */
    const char *token;       /* a bearer token; it appears in no message */
    uint64_t flags;          /* SP_CONNECT_* */
} sp_options;

/* Makes a client and starts to connect; commands can be given at once. `options` may be NULL.
 * Returns NULL only when memory runs out. Any other failure, such as a malformed address, comes as
 * SP_EVENT_DISCONNECTED from sp_poll. It never waits for the network, but for TLS it may read the
 * system's certificates. Each connection to a host's name reads the resolver's settings. */
SP_API sp_client *sp_connect(const sp_options *options);

/* Ends the world and its sessions, and releases everything. Does nothing for NULL. */
SP_API void sp_disconnect(sp_client *client);

/* One sentence on the last call that failed, or "". It lasts until the next call that fails. */
SP_API const char *sp_last_error(const sp_client *client);

/* In process it is CONNECTED; or, with an address, how that server stands, but never ENDED. */
typedef enum sp_connection {
    SP_CONNECTION_CONNECTING = 1, /* to its first server; commands are kept for 2 s */
    SP_CONNECTION_CONNECTED = 2,
    SP_CONNECTION_CUT_OFF = 3, /* and trying again; meanwhile the world runs in this process */
    SP_CONNECTION_ENDED = 4,   /* for good; calls return SP_DISCONNECTED */
} sp_connection;

/* The counts run on from one server to the next. */
typedef struct sp_state {
    uint32_t size;
    sp_connection connection;
    uint64_t ticks_sent; /* each is answered, in flight, or was lost with its server */
    uint64_t ticks_answered;
    uint64_t ticks_in_flight;
    uint64_t reconnects;    /* times that the world was rebuilt on a server */
    uint64_t poses_dropped; /* lost with their server, when there was no memory to stand in */
    uint64_t local_rates;   /* requests for play rates that were answered in this process */
    const char *cause; /* why a stream last ended or failed to begin, or ""; lasts until sp_flush or
                          sp_poll */
} sp_state;

/* Fills `state`, whose size you set. It works in every state, and does no network work. */
SP_API sp_status sp_get_state(sp_client *client, sp_state *state);

/* ---- Profiles: what many characters share ---------------------------------------------------- */

typedef enum sp_axis {
    SP_AXIS_DEFAULT = 0, /* Z, as in Unreal */
    SP_AXIS_X = 1,
    SP_AXIS_Y = 2,
    SP_AXIS_Z = 3,
} sp_axis;

typedef enum sp_stage {
    SP_STAGE_ONSET = 1,      /* the region leaves rest; a cycle begins */
    SP_STAGE_ACCELERATE = 2, /* it gathers speed; a stroke begins */
    SP_STAGE_PEAK = 3,       /* it is at the stroke's top speed, or holds it */
    SP_STAGE_BRAKE = 4,      /* it has lost a good part of that speed */
    SP_STAGE_REVERSE = 5,    /* it turns, so that the next stroke opposes the last */
    SP_STAGE_SETTLE = 6,     /* it has come to rest; if it stays there, the cycle ends */
} sp_stage;

/* The default formula, which MEASURED also starts with, is SCALE_CORRECTED from scale 1 up, and ALS
 * below it. */
typedef enum sp_rate_mode {
    SP_RATE_MODE_DEFAULT = 0,         /* MEASURED, unless the profile gives a speed or a curve */
    SP_RATE_MODE_ALS = 1,             /* as stock ALS: a giant takes short, quick steps */
    SP_RATE_MODE_SCALE_CORRECTED = 2, /* a giant takes full strides, slowly */
    SP_RATE_MODE_MEASURED = 3,        /* from the planted feet; snapshots must give applied_rate */
} sp_rate_mode;

typedef enum sp_interpolation {
    SP_INTERPOLATION_DEFAULT = 0, /* linear */
    SP_INTERPOLATION_LINEAR = 1,
    SP_INTERPOLATION_CONSTANT = 2,
    SP_INTERPOLATION_CUBIC = 3,
} sp_interpolation;

typedef struct sp_point {
    const char *bone;
    float offset[3]; /* in the bone's space, such as the tip of a sword */
    float weight;    /* default 1 */
} sp_point;

enum {
    SP_REGION_WORLD_SPACE = 1 << 0, /* the component's travel and turning count too */
};

/* A part of the body, followed as the weighted mean of its points in component space. One with no
 * points follows the component's travel. In an array, set the size of each. */
typedef struct sp_region {
    uint32_t size;
    uint32_t flags; /* SP_REGION_* */
    const char *name;
    const char *relative_to; /* a bone whose position is subtracted first */
    const sp_point *points;
    uint32_t point_count;
    float sensitivity; /* default 1; at 2 it reacts to motion half as fast */
    /* It is the tip of a weapon, which the region of this name holds. Its path then helps to find
     * that region's hits, and it has none of its own. */
    const char *held_by;
} sp_region;

/* In an array, set the size of each. */
typedef struct sp_foot {
    uint32_t size;
    uint32_t point_count;
    const sp_point *points; /* the ankle or heel and then the toe, or a single point */
    const char *name;
    /* Both or neither. With these bones, a planted foot stays within its leg's reach. They are
     * required only with SP_PROFILE_PLANT_FEET. */
    const char *hip;
    const char *knee;
} sp_foot;

typedef struct sp_curve_key {
    float time; /* a speed, in units a second */
    float value;
    sp_interpolation interpolation; /* toward the next key */
    float arrive_tangent;
    float leave_tangent;
} sp_curve_key;

/* From speed to stride blend, evaluated as Unreal's curves are. */
typedef struct sp_curve {
    const sp_curve_key *keys;
    size_t key_count;
} sp_curve;

/* Times are seconds into the action, at play rate 1. In an array, set the size of each. */
typedef struct sp_strike {
    uint32_t size;
    const char *region;
    float start;
    float peak;
    float end;
    float strength; /* body heights a second */
} sp_strike;

/* The time in which a region can do harm, in seconds into the action at play rate 1. In an array,
 * set the size of each. */
typedef struct sp_hit {
    uint32_t size;
    float strength; /* the striking point's top speed, in body heights a second */
    const char *region;
    float open;
    float close;
} sp_hit;

enum {
    SP_MAX_HITS = 16 /* of one action */
};

enum {
    SP_PINNED_NO_ATTACK = 1 << 0, /* it has no hits, and none is ever learned */
};

/* An action that is known before its first play. If it lists no hits, they are learned. If it lists
 * hits alone, its strikes are; else it foretells only those that it lists. In an array, set the
 * size of each. */
typedef struct sp_pinned_action {
    uint32_t size;
    uint32_t strike_count;
    const sp_strike *strikes;
    const char *context; /* that its plays start with */
    const sp_hit *hits;
    uint32_t hit_count;
    uint32_t flags;    /* SP_PINNED_* */
    float confidence;  /* from 0 to 1, in its hits or in there being none; it changes no answer */
    uint32_t reserved; /* 0 */
} sp_pinned_action;

enum {
    SP_PROFILE_DISABLE_SIGNALS = 1 << 0,          /* play rates only */
    SP_PROFILE_DISABLE_REGION_SIGNALS = 1 << 1,   /* only regions with no points are analyzed */
    SP_PROFILE_ONLY_DURING_ACTION = 1 << 2,       /* analyze only while an action is open */
    SP_PROFILE_IGNORE_STATE_TRANSITIONS = 1 << 3, /* a pop at a transition is read as motion */
    SP_PROFILE_ALS_CURVES = 1 << 4,               /* a curve with no keys is ALS's own, not 1 */
    SP_PROFILE_PLANT_FEET = 1 << 5, /* each snapshot yields an SP_EVENT_FOOT_OFFSET a foot */
};

typedef struct sp_profile {
    uint32_t size;
    uint32_t flags; /* SP_PROFILE_* */
    const char *name;
    sp_axis up_axis;
    float meters_per_unit; /* default 0.01 */
    float height;          /* standing, at scale 1; default 1.8 m */
    uint32_t stages;       /* to report, such as 1 << SP_STAGE_PEAK; default all */

    /* A humanoid needs only its bone names: its regions, or its feet, are found in them when that
     * list is empty. */
    const char *const *skeleton;
    size_t skeleton_count;
    const sp_region *regions;
    size_t region_count;
    const sp_foot *feet;
    size_t foot_count;

    sp_rate_mode rate_mode;
    float walk_speed;      /* over the ground at rate 1, in units a second; default 150 cm/s */
    float run_speed;       /* default 350 cm/s */
    float sprint_speed;    /* default 600 cm/s */
    float crouch_speed;    /* default 150 cm/s */
    float max_rate;        /* default 3 */
    float max_crouch_rate; /* default 2 */
    float min_rate;        /* of both rates */
    sp_curve walk_stride;
    sp_curve run_stride;
    sp_curve crouch_stride;

    const sp_pinned_action *actions; /* as `sixphase calibrate` finds them */
    size_t action_count;

    /* In component space, the way that the character faces, and so where its blows go. Without it,
     * hits are found by where its limbs mostly are. */
    float forward[3];
    uint32_t reserved; /* 0 */
} sp_profile;

/* Defining a name again changes only the characters that are opened afterwards, and nothing at all
 * if the profile is the same. */
SP_API sp_status sp_define_profile(sp_client *client, const sp_profile *profile);

/* The same for a serialized sixphase.v1.Profile of up to 4 MiB, as `sixphase profile compile`
 * writes it. The profile's name is the one in those bytes. */
SP_API sp_status sp_load_profile(sp_client *client, const void *bytes, size_t size);

typedef struct sp_active_hit {
    const char *region; /* lasts until the profile is defined again */
    uint32_t hit;       /* counted from 1 in the action, in the order in which they open */
    float open;
    float close;
    float strength;
} sp_active_hit;

typedef struct sp_active_hits {
    uint32_t size;
    uint32_t count;
    sp_active_hit hits[SP_MAX_HITS];
} sp_active_hits;

/* For a game that rolls back, and so can keep no state here. Fills `found`, whose size you set,
 * with the pinned hits that can do harm in the frame that takes a clip from `from` to `to` seconds:
 * those that are open at any time in it. An action
 * that is not pinned has none. The answer depends on nothing but the arguments and the profile. */
SP_API sp_status sp_hits_at(sp_client *client, const char *profile, const char *context, float from,
                            float to, sp_active_hits *found);

/* ---- Characters ------------------------------------------------------------------------------ */

enum {
    SP_SESSION_PREVIEW = 1 << 0, /* for editors: snapshots wait for sp_advance */
};

typedef struct sp_session {
    uint32_t size;
    uint32_t flags; /* SP_SESSION_* */
    const char *profile;
    const char *name; /* shown in tools */
} sp_session;

/* `character` is any id of the game's own, 0 too. One that is open already starts afresh, and its
 * open cycles end as SP_END_RESET. */
SP_API sp_status sp_open(sp_client *client, uint64_t character, const sp_session *session);

/* Its open cycles end as SP_END_CLOSED, and its forecasts are withdrawn. */
SP_API sp_status sp_close(sp_client *client, uint64_t character);

/* The bones that each snapshot must hold, known as soon as the character is open. There may be
 * none. The names last until the character is closed or opened again. */
SP_API sp_status sp_required_bones(sp_client *client, uint64_t character, const char *const **names,
                                   size_t *count);

/* Drops queued boundaries, open actions, signal state and measurements, and lets time go back. */
SP_API sp_status sp_reset(sp_client *client, uint64_t character);

/* Analyzes a preview's latest snapshot, unless that is later than `time`. If `time` is not finite
 * or signals are off, it fails and the signal state is reset. */
SP_API sp_status sp_advance(sp_client *client, uint64_t character, double time);

/* ---- Poses ----------------------------------------------------------------------------------- */

/* The component, a character's mesh, in the world. On a moving platform, give it relative to the
 * platform, and report a teleport when the platform changes. */
typedef struct sp_component {
    double position[3];
    double rotation[4]; /* xyzw; all zero in an sp_snapshot means none */
    double scale[3];    /* all zero in an sp_snapshot means 1 */
} sp_component;

/* What the game's movement code knows. A character in the air makes no step, and is not planted. */
typedef enum sp_footing {
    SP_FOOTING_UNKNOWN = 0, /* it is judged from the poses and the component's fall */
    SP_FOOTING_GROUND = 1,
    SP_FOOTING_AIR = 2, /* or in water, on a ladder, or riding */
} sp_footing;

/* A pose, taken after animation and before foot IK. */
typedef struct sp_snapshot {
    uint32_t size;
    float applied_rate; /* that led to this pose, below 0 if backwards; 0 measures no speed */
    double time;
    size_t bone_count;
    /* Any superset of the required bones, in any order and letter case. Default: the required
     * bones in their order, which is the cheapest. */
    const char *const *bone_names;
    const float *positions;        /* xyz for each bone, in component space */
    const float *rotations;        /* xyzw for each bone; only points with an offset need them */
    const float *scales;           /* xyz for each bone; only points with an offset need them */
    const sp_component *component; /* default: at the origin, at scale 1 */
    sp_footing footing;
    uint32_t reserved; /* 0 */
} sp_snapshot;

/* A second snapshot of the same time replaces the first, unless that has been analyzed. An older
 * one is refused, unless it comes back from up to three wild times that were over 5 s ahead. */
SP_API sp_status sp_submit_snapshot(sp_client *client, uint64_t character,
                                    const sp_snapshot *snapshot);

/* A bone in component space. */
typedef struct sp_bone {
    float position[3];
    float rotation[4]; /* xyzw */
    float scale[3];
} sp_bone;

/* How the SDK reads a character's pose by itself. The functions run only inside
 * sp_bind_pose_source and sp_bones_final, and must not call the SDK. */
typedef struct sp_pose_source {
    uint32_t size;
    void *user;
    /* The engine's index of a bone, or -1. Asked once for each required bone, when binding. */
    int32_t (*find_bone)(void *user, const char *name);
    /* Fills `bone`, which starts as the identity. Returns 0 if the bone is absent now. */
    int32_t (*read_bone)(void *user, int32_t index, sp_bone *bone);
    /* Fills `component`, which starts as the identity, and returns the world's time. */
    double (*read_component)(void *user, sp_component *component);
    /* Returns the play rate that led to this pose. With NULL, no ground speed is measured. */
    float (*read_applied_rate)(void *user);
    /* With NULL, the footing is unknown. */
    sp_footing (*read_footing)(void *user);
} sp_pose_source;

/* Replaces any source that was bound. Fails with SP_MISSING_BONE if a required bone is absent, or
 * if none is required. Closing or reopening the character unbinds it. */
SP_API sp_status sp_bind_pose_source(sp_client *client, uint64_t character,
                                     const sp_pose_source *source);
SP_API sp_status sp_unbind_pose_source(sp_client *client, uint64_t character);

/* Says that this frame's bones are final: the SDK reads the bound source and submits a snapshot. */
SP_API sp_status sp_bones_final(sp_client *client, uint64_t character);

/* ---- Boundaries: each takes effect at the character's next snapshot -------------------------- */

enum {
    SP_ACTION_HOLD_OPEN = 1 << 0, /* it does not close by itself, as in a charged attack */
};

typedef struct sp_action {
    uint32_t size;
    uint32_t flags;             /* SP_ACTION_* */
    const char *context;        /* its name, which its regions' events will carry */
    const char *const *regions; /* that it takes over; default all */
    uint32_t region_count;
    float play_rate; /* default 1 */
    float blend_in;  /* seconds in which the motion is the blend's, not the action's */
    float position;  /* seconds into the action at which this play starts */
    /* If it loops: the seconds of one lap at play rate 1, at least 0.05. Each lap has its hits and
     * forecasts. It implies SP_ACTION_HOLD_OPEN. */
    float loop_length;
    uint32_t reserved; /* 0 */
} sp_action;

/* The explicit action, of which there is one at a time. `action` may be NULL. */
SP_API sp_status sp_start_action(sp_client *client, uint64_t character, const sp_action *action);
/* Ends its regions' cycles; each then stays silent until it has rested or turned. */
SP_API sp_status sp_cancel_action(sp_client *client, uint64_t character);
/* Closes it, and lets its cycles run on. */
SP_API sp_status sp_end_action(sp_client *client, uint64_t character);

/* Montages may overlap; `montage` is any id that tells the instances apart. Starting an open one
 * with a new context is a jump to its next section. */
SP_API sp_status sp_start_montage(sp_client *client, uint64_t character, uint64_t montage,
                                  const sp_action *action);
SP_API sp_status sp_blend_out_montage(sp_client *client, uint64_t character, uint64_t montage);
SP_API sp_status sp_interrupt_montage(sp_client *client, uint64_t character, uint64_t montage);
SP_API sp_status sp_end_montage(sp_client *client, uint64_t character, uint64_t montage);

/* A hit-stop or slow motion, which splits no stroke. The new rate rules the step that leads to the
 * next snapshot, and 0 pauses. The explicit action and montage 0 share an id here: either call
 * means the explicit action while that is open, and else montage 0. */
SP_API sp_status sp_set_action_rate(sp_client *client, uint64_t character, float play_rate);
SP_API sp_status sp_set_montage_rate(sp_client *client, uint64_t character, uint64_t montage,
                                     float play_rate);

/* After either, the jump to the next pose is not read as motion. */
SP_API sp_status sp_report_state_transition(sp_client *client, uint64_t character);
SP_API sp_status sp_report_teleport(sp_client *client, uint64_t character);

/* ---- Play rates ------------------------------------------------------------------------------ */

typedef struct sp_locomotion {
    uint32_t size;
    float speed;  /* units a second, over the ground that the character stands on */
    float gait;   /* ALS's W_Gait: 1 walk, 2 run, 3 sprint, and blends between */
    float crouch; /* ALS's BasePose_CLF: 0 standing, 1 crouched */
    float scale;  /* default: the last snapshot's component scale along the up axis, else 1 */
} sp_locomotion;

/* The answer comes as SP_EVENT_PLAY_RATE. */
SP_API sp_status sp_request_play_rate(sp_client *client, uint64_t character,
                                      const sp_locomotion *locomotion);

/* ---- Once a frame ---------------------------------------------------------------------------- */

/* A region entered a stage. */
typedef struct sp_response {
    const char *region;
    const char *context; /* of the action that has taken the region over, or "" */
    uint64_t montage;
    double time;        /* when it happened, between snapshots if need be */
    double detected_at; /* the time of the snapshot that showed it */
    sp_stage stage;
    uint32_t cycle;     /* counted from 1 for each region */
    uint32_t stroke;    /* counted from 1 in each cycle */
    float speed;        /* units a second, with the component's scale applied */
    float strength;     /* body heights a second: the same at every scale and in every unit */
    float direction[3]; /* in world space, of unit length */
} sp_response;

typedef enum sp_end_reason {
    SP_END_SETTLED = 1,
    SP_END_NEW_ACTION = 2,
    SP_END_CANCELLED = 3,
    SP_END_WINDOW_CLOSED = 4,
    SP_END_RESET = 5,
    SP_END_CLOSED = 6,
    SP_END_DISCONNECTED = 7, /* its world changed hands; its fastest stroke is the main one */
} sp_end_reason;

/* Every cycle that began ends with exactly one of these. */
typedef struct sp_cycle_end {
    const char *region;
    const char *context;
    uint64_t montage;
    double time;
    double main_peak_time;
    sp_end_reason reason;
    uint32_t cycle;
    uint32_t main_stroke; /* the fastest outside blends, or 0 if none peaked */
    float main_strength;
} sp_cycle_end;

typedef struct sp_play_rate {
    float rate;
    float crouch_rate;
    float stride_blend;
    float als_rate;      /* what stock ALS would play */
    sp_rate_mode source; /* the formula that gave the rates; MEASURED once there is a measure */
    uint32_t clamped;    /* 1 if no allowed rate fits this speed: the feet will slide */
    float ground_speed;  /* the animation's own, at rate 1 and scale 1; 0 until it is measured */
    float confidence;    /* in that measurement, from 0 to 1 */
    float slide;         /* the planted foot's mean speed along the travel, in its last stance */
    uint32_t has_slide;  /* 0 until a stance has been measured */
} sp_play_rate;

typedef enum sp_footfall_kind {
    SP_FOOTFALL_LIFT = 0,    /* the foot left the ground */
    SP_FOOTFALL_STEP = 1,    /* it came down from a stride */
    SP_FOOTFALL_SHUFFLE = 2, /* it had hardly risen, and has not gone far */
    SP_FOOTFALL_LANDING = 3, /* it came down from a jump or a fall */
} sp_footfall_kind;

/* A foot landed or lifted. */
typedef struct sp_footfall {
    const char *foot;
    double time;        /* when it happened, between snapshots if need be */
    double detected_at; /* the time of the snapshot that showed it */
    double position[3]; /* in world space */
    uint32_t down;      /* 1 if it landed, 0 if it lifted */
    sp_footfall_kind kind;
    float strength; /* its fastest descent, in body heights a second; 0 if it lifted */
} sp_footfall;

/* Where to show a foot of one snapshot, so that it does not slide. Turn the foot about its last
 * point, then move it by the offset. */
typedef struct sp_foot_offset {
    const char *foot;
    double time;      /* of that snapshot */
    float offset[3];  /* in component space */
    float turn[4];    /* xyzw, about the up axis of component space */
    uint32_t planted; /* 1 while it is held to the ground */
    uint32_t index;   /* among the profile's feet */
} sp_foot_offset;

/* A strike that a known action is about to make. It replaces any earlier forecast with the same
 * character, montage, context, region and strike. A learned one comes from the world. A pinned one
 * needs no flush or reply: it can be polled once the play's first snapshot is submitted. */
typedef struct sp_forecast {
    const char *region;
    const char *context;
    uint64_t montage;
    double stroke_start; /* when SP_STAGE_ACCELERATE will come */
    double peak_time;
    double stroke_end;  /* when SP_STAGE_BRAKE will come */
    float strength;     /* body heights a second, at this play's rate */
    float spread;       /* seconds by which earlier plays differed; 0 if it is pinned */
    uint32_t strike;    /* counted from 1 for each region, in the action's order */
    uint32_t withdrawn; /* 1 if the play was paused or cut short: it will not come as foretold */
} sp_forecast;

/* A hit's window opened or closed. Each that opens closes exactly once, whatever happens. It needs
 * no flush or reply: it can be polled once the first snapshot at or after its time is submitted. */
typedef struct sp_hit_window {
    const char *region;
    const char *context;
    uint64_t montage;
    double time;        /* when it happened, between snapshots if need be */
    double position[3]; /* of the striking point at that time, in world space */
    /* Where that is going, in world space and of unit length; or all 0 if it stands still, or the
     * play has only begun. */
    float direction[3];
    float strength;     /* its top speed, in body heights a second at this play's rate */
    uint32_t hit;       /* counted from 1 in the action, in the order in which they open */
    uint32_t lap;       /* of a loop, counted from 0 */
    uint32_t open;      /* 1 if it opened, 0 if it closed */
    uint32_t cut_short; /* 1 if it closed early, since the play was stopped or lost its region */
} sp_hit_window;

typedef struct sp_problem {
    const char *message; /* names the cause, and what to do */
    sp_status status;
} sp_problem;

typedef enum sp_event_kind {
    SP_EVENT_RESPONSE = 1,     /* see `response` */
    SP_EVENT_CYCLE_END = 2,    /* see `cycle_end` */
    SP_EVENT_PLAY_RATE = 3,    /* see `play_rate` */
    SP_EVENT_REFUSAL = 4,      /* see `problem`: the world refused a command or a profile */
    SP_EVENT_DISCONNECTED = 5, /* see `problem`: the client has ended for good; the last event */
    SP_EVENT_FOOTFALL = 6,     /* see `footfall` */
    SP_EVENT_FORECAST = 7,     /* see `forecast` */
    SP_EVENT_CUT_OFF = 8,      /* see `problem`: there is no server for now; just play on */
    SP_EVENT_RECONNECTED = 9,  /* after SP_EVENT_CUT_OFF, a server has the world again */
    SP_EVENT_FOOT_OFFSET = 10, /* see `foot_offset` */
    SP_EVENT_HIT_WINDOW = 11,  /* see `hit_window` */
} sp_event_kind;

/* Skip the kinds that you do not know. No string in an event is NULL. */
typedef struct sp_event {
    sp_event_kind kind;
    uint64_t character;
    union {
        sp_response response;
        sp_cycle_end cycle_end;
        sp_play_rate play_rate;
        sp_footfall footfall;
        sp_forecast forecast;
        sp_foot_offset foot_offset;
        sp_hit_window hit_window;
        sp_problem problem;
    };
} sp_event;

/* Ends the tick: what was queued since the last flush is sent, as several ticks if it is large, or
 * in process is analyzed. With nothing queued there is no tick. After SP_NO_MEMORY, the rest stays
 * queued for the next flush. */
SP_API sp_status sp_flush(sp_client *client);

/* Does the pending network work, or in process ends the tick as sp_flush does. Then it moves up to
 * `capacity` events into `events`, and returns how many. They come in the order in which they
 * happened, but pinned forecasts come first, and with a server so do hit windows. `event_size` is
 * sizeof(sp_event). Call it until it returns less than `capacity`. The events' strings last until
 * the next sp_poll. With a wrong `event_size` or no array it returns 0, and sp_last_error says so.
 */
SP_API size_t sp_poll(sp_client *client, sp_event *events, size_t capacity, size_t event_size);

/* ---- Bending a leg, for a game with no IK ---------------------------------------------------- */

/* A leg of two bones. All is in any one space, such as the component's. */
typedef struct sp_leg {
    uint32_t size;
    float hip[3];
    float knee[3];
    float ankle[3];
    float target[3]; /* for the ankle */
    /* The way that the knee points, such as the character's forward. It counts only for a leg
     * within about a degree of straight, which without it may bend any way. */
    float knee_hint[3];
} sp_leg;

/* Each turn goes before its bone's rotation in the leg's space: new = turn * old. The shin's is the
 * whole of its change, and is not added to the thigh's. */
typedef struct sp_bent_leg {
    uint32_t size;
    float knee[3];
    float ankle[3];
    float thigh_turn[4]; /* xyzw */
    float shin_turn[4];  /* xyzw */
} sp_bent_leg;

/* Fills `bent`, whose size you set. The hip stays, the bones keep their lengths, and the knee bends
 * the way that it did. The ankle goes to the target, or as near as it can; but lest the knee snap
 * straight, it eases into the last 1% of the leg's reach, and there stops up to 0.3% short.
 *
 * It needs no client, works on any thread, and gives the same bits on every platform. It fails with
 * SP_NOT_FINITE, or with SP_BAD_COMMAND for NULL or a wrong size. */
SP_API sp_status sp_bend_leg(const sp_leg *leg, sp_bent_leg *bent);

#ifdef __cplusplus
}
#endif

#endif
