/* A game on the SDK, which plays one match after another, each in a new world. Half of its
 * characters walk on planted feet, and half make an attack whose hit that world must learn. */
#ifndef TESTS_SOAK_MATCH_H
#define TESTS_SOAK_MATCH_H

#include "sixphase.h"
#include "tests/soak/site.h"

/* Fill in the site, and zero the rest. The counts run on from match to match. */
typedef struct soak_match {
    const soak_site *site;
    sp_client *client;
    uint64_t frames;
    uint64_t hits; /* that opened */
    uint64_t planted_feet;
    uint64_t cut_offs;
} soak_match;

/* Waits for the server's answer to each frame. If the SDK leaves a server that is slow, it waits
 * for it to come back. A refusal, or a pose that is not answered once, aborts the process. */
void match_play(soak_match *match, int frames);
void match_end(soak_match *match);

#endif
