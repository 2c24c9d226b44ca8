/* A character that walks and attacks, through the public header. No answer steers it. */
#ifndef TESTS_WINDOWS_FIGHTER_H
#define TESTS_WINDOWS_FIGHTER_H

#include "tests/portable/body.h"

typedef struct fighter {
    sp_client *client;
    const spi_profile *profile; /* like the client's of that name */
    uint64_t character;
    test_random random;

    /* fighter_open sets the rest. */
    body body;
    uint64_t montage; /* 0 between attacks */
} fighter;

void fighter_open(fighter *self);

/* Submits one pose, and then asks for one play rate. */
void fighter_play(fighter *self, double time, double seconds);

#endif
