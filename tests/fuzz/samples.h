/* Sound messages of every kind. Each is appended to a buffer, and ticks that are joined are one. */
#ifndef TESTS_FUZZ_SAMPLES_H
#define TESTS_FUZZ_SAMPLES_H

#include "tests/server/services/messages.h"

/* A profile with every part, as JSON. Its bones are "hand", "chest" and "foot". */
extern const char sample_profile_json[];

void add_message(spi_buffer *bytes, const void *message);

/* That profile: alone, or under this name as a tick that defines it. */
void add_profile(spi_buffer *bytes);
void add_profile_tick(spi_buffer *bytes, const char *name);

/* A tick in which a character opens with the profile "hero", and throws a punch while it walks. */
void add_punch_tick(spi_buffer *bytes, uint64_t character, const char *context);

/* A world's first tick: "hero", a punch by character 1, and every other kind of command. */
void add_first_tick(spi_buffer *bytes);

/* What a new world answers to it. */
void add_first_reply(spi_buffer *bytes);

#endif
