/* A made-up character that walks in place on a travelling component, with known footfalls.
 * Lengths are centimetres. Of n legs, leg i lands whenever `strides` is i/n past a whole number. */
#ifndef TESTS_CORE_WALKER_H
#define TESTS_CORE_WALKER_H

#include "tests/core/world_driver.h"

enum {
    WALKER_MAX_LEGS = 6
};

typedef struct test_gait {
    double speed;  /* over the ground, at rate 1 and scale 1 */
    double period; /* seconds a stride */
    double duty;   /* the share of a stride for which a foot is down */
    bool forefoot; /* it lands on its toe, not its heel */
} test_gait;

#define WALKER_HIP_HEIGHT 92.0

#define WALK ((test_gait){140, 1, 0.6})
#define RUN ((test_gait){380, 0.7, 0.3})

/* A test may change any field from `gait` on between calls. */
typedef struct test_walker {
    test_game *game;
    uint32_t legs;
    sp_axis up;
    test_gait gait;
    double hertz;
    double scale;
    double rate;
    double heading; /* radians about the up axis, in component space */
    double speed;   /* of the component, in the world */
    double raised;  /* added to the height of every point */
    double strides;
    double time;
    double origin[3];
    bool mirrored;     /* the component's scale is negative along the first level axis */
    bool hides_rate;   /* snapshots have no applied_rate */
    long refresh;      /* its bones move on every such tick */
    double named_gait; /* in its requests; 0 for 1 */
    double crouch;
    double stretch; /* the component is so much longer along the first level axis, as a share */
    double grade;   /* the component's rise for each unit that it travels */
    bool climbs;    /* its feet follow that grade, as in a clip for stairs */
    double facing;  /* the component's turn about the up axis, in radians */
    double turning; /* and that a second */
    sp_footing footing;
    bool has_legs;    /* a hip and a knee of each follow the feet's bones */
    bool float_clock; /* its snapshots' times are rounded to floats */
    double keys;      /* if not 0, its bones show only so many poses a stride */
    long ticks;
    float bones[WALKER_MAX_LEGS * 12];
} test_walker;

/* It starts at WALK, at 60 Hz and with no slide. End its `game`. */
test_walker walker_with(uint32_t legs, sp_axis up);

/* The same with planted feet, and if `has_legs` with their hips and knees. */
test_walker walker_planting(uint32_t legs, sp_axis up, bool has_legs);

/* Where a vector of component space now is in the world. */
void walker_in_world(const test_walker *walker, const float *place, double *world);

void walker_play(test_walker *walker, double seconds);

/* Asks for the play rate that fits the component's speed. */
sp_play_rate walker_ask(test_walker *walker);

/* Which leg a footfall is of. */
uint32_t walker_leg(const sp_footfall *footfall);

/* Where a leg's heel or toe is in component space after this many strides. */
void walker_place(const test_walker *walker, uint32_t leg, bool toe, double strides, float *place);

#endif
