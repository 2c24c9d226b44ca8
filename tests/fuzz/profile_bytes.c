/* A compiled profile, which may be all that a game ships, is refused clearly or loads. What is then
 * sent for it is a tick to protobuf-c, and loads as a profile that is sent alike. */
#include <string.h>

#include "client/sdk/profile_input.h"
#include "proto/wire/profile.h"
#include "tests/fuzz/require.h"
#include "tests/fuzz/samples.h"
#include "tests/fuzz/target.h"
#include "tests/support/tick_profiles.h"

static bool load_and_encode(const uint8_t *bytes, size_t size, spi_buffer *tick, spi_error *error) {
    uint8_t *copy = exact_copy(bytes, size);
    spi_profile *profile = NULL;
    bool loaded = spi_profile_from_bytes(copy, size, NULL, &profile, error) == SP_OK;
    free(copy); /* the profile borrows nothing */
    for (uint32_t i = 0; loaded && i < profile->bone_count; i++) {
        REQUIRE(spi_profile_find_bone(profile, profile->bones[i]) == (int)i);
    }
    REQUIRE(!loaded || spi_encode_profile(tick, profile));
    spi_profile_release(profile);
    return loaded;
}

static bool run(const uint8_t *bytes, size_t size) {
    spi_error error = {""};
    spi_buffer once = {0};
    if (!load_and_encode(bytes, size, &once, &error)) {
        return refused_clearly(&error);
    }
    Sixphase__V1__Tick *theirs = sixphase__v1__tick__unpack(NULL, once.size, once.bytes);
    REQUIRE(theirs && theirs->n_profiles == 1);
    sixphase__v1__tick__free_unpacked(theirs, NULL);

    const uint8_t *rest = once.bytes;
    const uint8_t *sent = next_profile(&rest, once.bytes + once.size, &size);
    spi_buffer twice = {0};
    REQUIRE(sent && load_and_encode(sent, size, &twice, &error));
    REQUIRE(twice.size == once.size && memcmp(twice.bytes, once.bytes, once.size) == 0);
    spi_buffer_free(&once);
    spi_buffer_free(&twice);
    return true;
}

static void make_seeds(seed_sink sink) {
    spi_buffer profile = {0};
    add_profile(&profile);
    seed_with_buffer(sink, &profile);
}

const fuzz_target fuzz_profile_bytes = {"profile-bytes", run, make_seeds};
