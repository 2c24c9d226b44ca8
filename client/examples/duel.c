/* A duel over a slow connection. The attacker makes the same attacks in two bouts, and its blade
 * does harm only in a hit window. In the first bout the defender parries from forecasts, and in the
 * second only from responses. Nothing is pinned, so each move's first play is a harmless lesson.
 *
 *     sixphased &
 *     duel [--delay MILLISECONDS] [ADDRESS]
 *
 * attacker_lands and fencing/defender.c are the parts to take into a game. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fencing/attacker.h"
#include "fencing/defender.h"

static const move THRUST = {"thrust", {1, 0, 0}, .wind_up = 0.35, .swing = 0.2, .recovery = 0.5};
static const move SLASH = {"slash", {0, -1, 0}, .wind_up = 0.5, .swing = 0.36, .recovery = 0.6};
static const move CLEAVE = {
    "cleave", {0.6f, 0, -0.8f}, .wind_up = 0.8, .swing = 0.5, .recovery = 0.8};

static const attack ATTACKS[] = {
    {&THRUST, 1.0f},          {&SLASH, 1.0f},
    {&CLEAVE, 1.0f},          {&SLASH, 1.2f},
    {&THRUST, 0.8f},          {&CLEAVE, 1.0f, FEINT},
    {&THRUST, 1.3f},          {&CLEAVE, 0.7f},
    {&SLASH, 1.0f, HIT_STOP}, {&THRUST, 1.0f},
    {&CLEAVE, 1.4f},          {&SLASH, 0.8f, FEINT},
    {&SLASH, 1.5f},           {&CLEAVE, 1.1f, HIT_STOP},
    {&SLASH, 0.7f},           {&THRUST, 1.1f},
};

enum {
    ATTACK_COUNT = sizeof ATTACKS / sizeof *ATTACKS,
    STROKES = 2,
    WAITS = HERTZ, /* each number of frames up to a second */
    REFLEX_COUNT = SP_STAGE_SETTLE * STROKES * WAITS,
    DEFAULT_DELAY_MS = 100,
    MAX_DELAY_MS = 1000,
};

typedef struct options {
    const char *address;
    long delay_ms;
} options;

/* ---- The bouts ------------------------------------------------------------------------------- */

typedef struct contender {
    defender defender;
    bool guarded[ATTACK_COUNT]; /* it began a guard during that attack */
    bool parried[ATTACK_COUNT];
    int blows[ATTACK_COUNT];
    int parries;
} contender;

static void play_frame(attacker *foe, size_t turn, double now, contender *all, size_t count) {
    attacker_step(foe, now);
    connection_flush(foe->link, now);
    bool lands = attacker_lands(foe);

    for (sp_event event; connection_poll(foe->link, now, &event);) {
        for (contender *each = all; each < all + count; each++) {
            defender_hear(&each->defender, &event);
        }
    }
    for (contender *each = all; each < all + count; each++) {
        each->guarded[turn] |= defender_step(&each->defender, now);
        each->blows[turn] += lands;
        if (lands && defender_is_guarding(&each->defender, now)) {
            each->parried[turn] = true;
            each->parries++;
        }
    }
}

/* Each bout is a new world, which has learned nothing. The attacker takes no notice of a parry, so
 * any number of defenders can face it at once. */
static void fight(options given, contender *all, size_t count) {
    connection link;
    connection_open(&link, given.address, (double)given.delay_ms / 1000);
    attacker foe = attacker_enter(&link);
    int frame = 0;
    for (size_t turn = 0; turn < ATTACK_COUNT; turn++) {
        for (attacker_begin(&foe, ATTACKS[turn]); !attacker_is_done(&foe); frame++) {
            play_frame(&foe, turn, (double)frame / HERTZ, all, count);
        }
    }
    connection_close(&link);
}

static contender fight_with_forecasts(options given) {
    contender only = {0};
    fight(given, &only, 1);
    return only;
}

/* To be fair to responses, every reflex is tried, and the best is picked with hindsight. None knows
 * the timing of each move: that is what a forecast is. */
static contender fight_with_responses(options given) {
    static contender all[REFLEX_COUNT];
    contender *next = all;
    for (int frames = 0; frames < WAITS; frames++) {
        for (uint32_t stroke = 1; stroke <= STROKES; stroke++) {
            for (sp_stage stage = SP_STAGE_ONSET; stage <= SP_STAGE_SETTLE; stage++) {
                *next++ = (contender){.defender.reflex = {stage, stroke, (double)frames / HERTZ}};
            }
        }
    }
    fight(given, all, REFLEX_COUNT);

    const contender *best = all;
    for (const contender *each = all; each < all + REFLEX_COUNT; each++) {
        best = each->parries > best->parries ? each : best;
    }
    return *best;
}

/* ---- The score ------------------------------------------------------------------------------- */

static const char *note_on(size_t turn) {
    static const char *const TWISTS[] = {[PLAIN] = "", [FEINT] = "feint", [HIT_STOP] = "hit-stop"};
    for (size_t earlier = 0; earlier < turn; earlier++) {
        if (ATTACKS[earlier].move == ATTACKS[turn].move) {
            return TWISTS[ATTACKS[turn].twist];
        }
    }
    return "first play";
}

static const char *outcome(const contender *who, size_t turn) {
    if (who->blows[turn] == 0 && ATTACKS[turn].twist == FEINT) {
        return who->guarded[turn] ? "fooled" : "not fooled";
    }
    if (who->blows[turn] == 0) {
        return "no blow";
    }
    return who->parried[turn] ? "parried" : "hit";
}

static void print_score(options given, const contender *foreseeing, const contender *reacting) {
    static const char *const STAGES[] = {"",      "ONSET",   "ACCELERATE", "PEAK",
                                         "BRAKE", "REVERSE", "SETTLE"};
    printf("The round trip takes %ld ms. A guard rises in %.0f ms and holds for %.0f ms.\n\n",
           given.delay_ms, GUARD_RISE * 1000, GUARD_HOLD * 1000);

    int blows = 0;
    printf("attack  rate              forecasts   responses\n");
    for (size_t turn = 0; turn < ATTACK_COUNT; turn++) {
        printf("%-6s  %4.1f  %-10s  %-10s  %s\n", ATTACKS[turn].move->name, ATTACKS[turn].rate,
               note_on(turn), outcome(foreseeing, turn), outcome(reacting, turn));
        blows += foreseeing->blows[turn];
    }

    reflex best = reacting->defender.reflex;
    printf("\nWith forecasts: %d of %d parried\n", foreseeing->parries, blows);
    printf("With responses: %d of %d parried, by the best of %d reflexes (%.0f ms after the %s's "
           "%s)\n",
           reacting->parries, blows, REFLEX_COUNT, best.wait * 1000,
           best.stroke == 1 ? "wind-up" : "swing", STAGES[best.stage]);
}

/* ---- The command line ------------------------------------------------------------------------ */

static bool read_delay(const char *text, long *delay_ms) {
    char *end = NULL;
    *delay_ms = strtol(text, &end, 10);
    return end != text && *end == '\0' && *delay_ms >= 0 && *delay_ms <= MAX_DELAY_MS;
}

static bool read_options(int argc, char **argv, options *given) {
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--delay") == 0) {
            if (++i == argc || !read_delay(argv[i], &given->delay_ms)) {
                return false;
            }
        } else if (argv[i][0] == '-' || given->address) {
            return false;
        } else {
            given->address = argv[i];
        }
    }
    return true;
}

int main(int argc, char **argv) {
    options given = {.delay_ms = DEFAULT_DELAY_MS};
    if (!read_options(argc, argv, &given)) {
        fprintf(stderr,
                "usage: duel [--delay MILLISECONDS] [ADDRESS]\n"
                "The delay is a round trip, from 0 to %d; the default is %d.\n",
                MAX_DELAY_MS, DEFAULT_DELAY_MS);
        return 2;
    }
    contender foreseeing = fight_with_forecasts(given);
    contender reacting = fight_with_responses(given);
    print_score(given, &foreseeing, &reacting);
    return EXIT_SUCCESS;
}
