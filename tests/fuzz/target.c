#include "tests/fuzz/target.h"

#include <string.h>

#include "base/text.h"
#include "tests/fuzz/require.h"

const fuzz_target *const fuzz_targets[] = {
    &fuzz_analyzer,     &fuzz_bvh,       &fuzz_connection, &fuzz_curve, &fuzz_frames,
    &fuzz_fast_events,  &fuzz_fast_tick, &fuzz_fbx,        &fuzz_gltf,  &fuzz_profile_bytes,
    &fuzz_profile_json, &fuzz_recording, &fuzz_reply,      &fuzz_ticks, &fuzz_tokens,
};

void seed_with_text(seed_sink sink, const char *text) {
    sink.take(sink.user, (const uint8_t *)text, strlen(text));
}

void seed_with_buffer(seed_sink sink, spi_buffer *buffer) {
    sink.take(sink.user, buffer->bytes, buffer->size);
    spi_buffer_free(buffer);
}

bool refused_clearly(const spi_error *error) {
    spi_error printable = *error;
    spi_text_make_printable(printable.message);
    REQUIRE(error->message[0] && strcmp(printable.message, error->message) == 0);
    return false;
}

uint8_t *exact_copy(const uint8_t *bytes, size_t size) {
    uint8_t *copy = spi_allocate(NULL, size);
    REQUIRE(copy);
    return memcpy(copy, bytes, size);
}
