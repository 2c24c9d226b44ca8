/* Fuzz targets: each gives any bytes to one part, and aborts if a rule of that part is broken. */
#ifndef TESTS_FUZZ_TARGET_H
#define TESTS_FUZZ_TARGET_H

#include "base/buffer.h"
#include "base/error.h"

/* Takes the inputs from which a fuzzer starts. Their bytes last only for the call. */
typedef struct seed_sink {
    void (*take)(void *user, const uint8_t *bytes, size_t size);
    void *user;
} seed_sink;

typedef struct fuzz_target {
    const char *name;
    /* Returns whether the part accepted the input, as it must every seed. */
    bool (*run)(const uint8_t *bytes, size_t size);
    void (*make_seeds)(seed_sink sink);
} fuzz_target;

extern const fuzz_target fuzz_analyzer, fuzz_bvh, fuzz_connection, fuzz_curve, fuzz_frames,
    fuzz_fast_events, fuzz_fast_tick, fuzz_fbx, fuzz_gltf, fuzz_profile_bytes, fuzz_profile_json,
    fuzz_recording, fuzz_reply, fuzz_ticks, fuzz_tokens;

enum {
    FUZZ_TARGET_COUNT = 15
};

extern const fuzz_target *const fuzz_targets[FUZZ_TARGET_COUNT];

void seed_with_text(seed_sink sink, const char *text);
void seed_with_buffer(seed_sink sink, spi_buffer *buffer); /* which it frees */

/* Requires that a message is one printable line, and returns false. */
bool refused_clearly(const spi_error *error);

/* A copy with no room after it, so that ASan sees a read past its end. The caller frees it. */
uint8_t *exact_copy(const uint8_t *bytes, size_t size);

#endif
