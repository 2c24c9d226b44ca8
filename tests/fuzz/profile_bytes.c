/* What sp_load_profile does with a compiled profile, which may be all that a game ships. */
#include "client/sdk/profile/decode_profile.h"
#include "core/model/profile.h"
#include "tests/fuzz/require.h"
#include "tests/fuzz/samples.h"
#include "tests/fuzz/target.h"

static bool run(const uint8_t *bytes, size_t size) {
    uint8_t *copy = exact_copy(bytes, size);
    spi_profile_parts *parts = spi_allocate_zeroed(NULL, 1, sizeof *parts);
    spi_profile *profile = NULL;
    spi_error error = {""};
    bool loaded = spi_decode_profile(copy, size, parts, &error) &&
                  spi_profile_create(&parts->spec, NULL, &profile, &error) == SP_OK;
    spi_buffer_free(&parts->strikes);
    free(parts);
    free(copy);
    /* The profile borrows from neither. */
    for (uint32_t i = 0; loaded && i < profile->bone_count; i++) {
        REQUIRE(spi_profile_find_bone(profile, profile->bones[i]) == (int)i);
    }
    spi_profile_release(profile);
    return loaded || refused_clearly(&error);
}

static void make_seeds(seed_sink sink) {
    spi_buffer profile = {0};
    add_profile(&profile);
    seed_with_buffer(sink, &profile);
}

const fuzz_target fuzz_profile_bytes = {"profile-bytes", run, make_seeds};
