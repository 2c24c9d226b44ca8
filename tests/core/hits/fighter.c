#include "tests/core/hits/fighter.h"

#include <math.h>

#include "tests/support/test.h"

#define BODY FIGHTER_BODY
#define HEAD FIGHTER_HEAD
#define LEFT FIGHTER_LEFT_HAND
#define RIGHT FIGHTER_RIGHT_HAND
#define FOOT FIGHTER_RIGHT_FOOT
#define TIP FIGHTER_SWORD_TIP

/* Drawn back, thrust out in the 0.14 s around `peak`, and brought home slowly. */
#define THRUST(part, peak, far)                                                                    \
    {part, (peak)-0.32f, (peak)-0.07f, {0, 0, -0.12f}},                                            \
        {part, (peak)-0.07f, (peak) + 0.07f, {0, 0.1f, far}}, {                                    \
        part, (peak) + 0.07f, (peak) + 0.37f                                                       \
    }

const fighter_move fighter_moves[FIGHTER_MOVES] = {
    {"Punch_Cross", 1, {{RIGHT, 0.4f}}, {THRUST(RIGHT, 0.4f, 0.5f)}},
    {"Jab that snaps back",
     1,
     {{LEFT, 0.4f}},
     {{LEFT, 0.32f, 0.48f, {0, 0.1f, 0.5f}}, {LEFT, 0.48f, 0.63f}}},
    {"Combo",
     2.2f,
     {{LEFT, 0.4f}, {RIGHT, 0.8f}, {LEFT, 1.4f}},
     {THRUST(LEFT, 0.4f, 0.35f), THRUST(RIGHT, 0.8f, 0.4f), THRUST(LEFT, 1.4f, 0.55f)}},
    {"Kick",
     1.2f,
     {{FOOT, 0.5f}},
     {{FOOT, 0.4f, 0.6f, {0, 0.8f, 0.8f}},
      {FOOT, 0.65f, 1.1f},
      {LEFT, 0.35f, 0.65f, {0.1f, 0, 0.25f}},
      {LEFT, 0.65f, 1.1f}}},
    {"slash1",
     1.3f,
     {{RIGHT, 0.52f}},
     {{RIGHT, 0.05f, 0.4f, {-0.3f, 0.3f, -0.2f}},
      {RIGHT, 0.45f, 0.6f, {0.4f, -0.2f, 0.3f}},
      {RIGHT, 0.7f, 1.25f},
      {TIP, 0.05f, 0.4f, {-0.5f, -0.1f, -0.9f}},
      {TIP, 0.45f, 0.6f, {0.6f, -0.7f, 0.1f}},
      {TIP, 0.7f, 1.25f}},
     .armed = true},
    {"Cut from the wrist",
     1.3f,
     {{RIGHT, 0.52f}},
     {{TIP, 0.05f, 0.4f, {0, 0.2f, -1}}, {TIP, 0.45f, 0.6f, {0, -0.7f, 0.3f}}, {TIP, 0.7f, 1.25f}},
     .armed = true},
    {"Chop with both hands",
     1.5f,
     {{RIGHT, 0.68f}},
     {{RIGHT, 0.05f, 0.55f, {0.15f, 0.5f, -0.2f}},
      {RIGHT, 0.6f, 0.76f, {0.15f, -0.2f, 0.35f}},
      {RIGHT, 0.9f, 1.45f},
      {LEFT, 0.05f, 0.55f, {-0.15f, 0.55f, -0.25f}},
      {LEFT, 0.6f, 0.76f, {-0.15f, -0.25f, 0.4f}},
      {LEFT, 0.9f, 1.45f}}},
    {"Dual_Stab",
     1,
     {{LEFT, 0.4f}, {RIGHT, 0.45f}},
     {THRUST(LEFT, 0.4f, 0.5f), THRUST(RIGHT, 0.45f, 0.5f)},
     .needs_its_name = true},
    {"Shield_Bash",
     1.2f,
     {{LEFT, 0.5f}},
     {THRUST(LEFT, 0.5f, 0.3f), {BODY, 0.4f, 0.6f, {0, 0, 0.2f}}, {BODY, 0.6f, 1.1f}},
     .armed = true},
    {"Spin_Attack",
     1.7f,
     {{RIGHT, 0.8f}},
     {{RIGHT, 0, 0.35f, {-0.4f, 0, 0}}, {RIGHT, 1.25f, 1.7f}},
     .turns = 2},
    {"Attack_RM",
     1,
     {{RIGHT, 0.4f}},
     {THRUST(RIGHT, 0.4f, 0.5f)},
     .speed = 3,
     .needs_its_name = true},
    {"Headbutt", 1, {{HEAD, 0.4f}}, {THRUST(HEAD, 0.4f, 0.35f)}, .needs_its_name = true},
    {"Dash_Attack",
     1.4f,
     {{RIGHT, 0.85f}},
     {{BODY, 0.15f, 0.55f, {0, 0, 2.5f}}, THRUST(RIGHT, 0.85f, 0.5f)},
     .needs_its_name = true},
    {"Shield_Dash",
     1.2f,
     {{LEFT, 0.5f}},
     {{BODY, 0.3f, 0.7f, {0, 0, 2.5f}}},
     .needs_its_name = true},
    {"Jump_Attack",
     1.6f,
     {{RIGHT, 1.1f}},
     {{BODY, 0.2f, 0.5f, {0, 1.5f, 0}}, {BODY, 0.5f, 0.8f}, THRUST(RIGHT, 1.1f, 0.5f)},
     .needs_its_name = true},
    {"Attack whose second blow ends in the guard",
     2,
     {{RIGHT, 0.4f}, {RIGHT, 1.5f}},
     {THRUST(RIGHT, 0.4f, 0.5f),
      {RIGHT, 1, 1.4f, {0, 0.1f, -0.55f}},
      {RIGHT, 1.43f, 1.57f, {0, 0, 0.1f}},
      {RIGHT, 1.6f, 1.9f}}},
    {"Raptor_Attack",
     1.2f,
     {{HEAD, 0.5f}},
     {{HEAD, -1, 0, {0, -0.1f, 0.6f}},
      {HEAD, 0.4f, 0.6f, {0, -0.2f, 1}},
      {HEAD, 0.6f, 1.1f, {0, -0.1f, 0.6f}},
      {BODY, 0.4f, 0.6f, {0, 0, 0.3f}},
      {BODY, 0.6f, 1.1f}},
     .needs_its_name = true},
    {"Back_Kick",
     1.2f,
     {{FOOT, 0.5f}},
     {{FOOT, 0.4f, 0.6f, {0, 0.8f, -0.8f}}, {FOOT, 0.65f, 1}},
     .needs_its_name = true},

    {"Sword_Idle", 2, .keys = {{RIGHT, 0, 1, {0, 0.04f, 0.03f}}, {RIGHT, 1, 2}}, .armed = true},
    {"Run", 1, .speed = 4},
    {"Jump", 1.2f,
     .keys = {{BODY, 0.3f, 0.6f, {0, 0.7f, 0}},
              {BODY, 0.6f, 0.9f},
              {LEFT, 0.2f, 0.45f, {0, 0.6f, 0.2f}},
              {LEFT, 0.6f, 1.1f},
              {RIGHT, 0.2f, 0.45f, {0, 0.6f, 0.2f}},
              {RIGHT, 0.6f, 1.1f}}},
    {"Death", 1.2f,
     .keys = {{BODY, 0.2f, 0.8f, {0, -1.1f, -0.5f}}, {RIGHT, 0.3f, 0.6f, {-0.3f, 0.2f, 0.3f}}}},
    {"HitReact", 0.7f,
     .keys = {{RIGHT, 0, 0.12f, {0, 0.1f, 0.3f}},
              {RIGHT, 0.15f, 0.65f},
              {BODY, 0, 0.12f, {0, 0, -0.15f}},
              {BODY, 0.15f, 0.65f}}},
    {"Wave", 1.6f,
     .keys = {{RIGHT, 0.1f, 0.5f, {-0.1f, 0.7f, -0.1f}},
              {RIGHT, 0.5f, 0.75f, {-0.4f, 0.65f, -0.1f}},
              {RIGHT, 0.75f, 1, {-0.1f, 0.7f, -0.1f}},
              {RIGHT, 1, 1.55f}}},
    {"Step", 1, .keys = {{FOOT, 0.3f, 0.55f, {0, 0.03f, 0.7f}}}},
    {"Punch_Enter", 0.8f, .keys = {{RIGHT, 0.1f, 0.6f, {0, 0.25f, 0.1f}}}},
};

const fighter_move *fighter_move_named(const char *name) {
    const fighter_move *move = fighter_moves;
    while (strcmp(move->name, name) != 0) {
        ck_assert(++move < fighter_moves + FIGHTER_MOVES);
    }
    return move;
}

size_t fighter_blow_count(const fighter_move *move) {
    size_t count = 0;
    while (move->blows[count].peak > 0) {
        count++;
    }
    return count;
}

/* Minimum jerk, from 0 to 1. */
static float eased(float time, float from, float to) {
    float u = fminf(fmaxf((time - from) / (to - from), 0), 1);
    return u * u * u * (10 - 15 * u + 6 * u * u);
}

static float keyed(const fighter_move *move, fighter_part part, float time, int axis) {
    float place = 0;
    for (const fighter_key *key = move->keys; key->to > key->from; key++) {
        place +=
            key->part == part ? (key->place[axis] - place) * eased(time, key->from, key->to) : 0;
    }
    return place;
}

/* Feet stride and empty hands swing, each against the other, twice a second. */
static void run(const fighter_move *move, float time, float places[FIGHTER_PARTS][3]) {
    float swing = sinf(4 * (float)M_PI * time);
    float lift = cosf(4 * (float)M_PI * time);
    places[FIGHTER_LEFT_FOOT][2] += 0.4f * swing;
    places[FIGHTER_LEFT_FOOT][1] += 0.2f * fmaxf(lift, 0);
    places[FOOT][2] -= 0.4f * swing;
    places[FOOT][1] += 0.2f * fmaxf(-lift, 0);
    if (fighter_blow_count(move) == 0) {
        places[LEFT][2] -= 0.25f * swing;
        places[RIGHT][2] += 0.25f * swing;
    }
}

void fighter_pose(const fighter_move *move, float time, float places[FIGHTER_PARTS][3]) {
    static const float GUARD[FIGHTER_PARTS][3] = {
        {0, 1.3f, 0},      {0, 1.65f, 0.02f},  {0.22f, 1.2f, 0.2f}, {-0.22f, 1.2f, 0.2f},
        {0.15f, 0.08f, 0}, {-0.15f, 0.08f, 0}, {-0.22f, 1.8f, 0.7f}};
    for (fighter_part part = BODY; part < FIGHTER_PARTS; part++) {
        for (int axis = 0; axis < 3; axis++) {
            places[part][axis] = GUARD[part][axis] + keyed(move, part, time, axis) +
                                 (part == BODY ? 0 : keyed(move, BODY, time, axis)) +
                                 (part == TIP ? keyed(move, RIGHT, time, axis) : 0);
        }
    }
    if (move->speed > 0) {
        run(move, time, places);
    }
    float angle = 2 * (float)M_PI * move->turns * eased(time, 0.4f, 1.2f);
    for (fighter_part part = BODY; part < FIGHTER_PARTS; part++) {
        float x = places[part][0];
        places[part][0] = x * cosf(angle) + places[part][2] * sinf(angle);
        places[part][2] = places[part][2] * cosf(angle) - x * sinf(angle) + move->speed * time;
    }
}
