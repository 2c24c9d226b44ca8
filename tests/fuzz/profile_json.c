/* A profile that is read and printed reads back as one that prints the same. */
#include <string.h>

#include "client/cli/profile/presets.h"
#include "client/cli/profile/profile_file.h"
#include "client/cli/profile/profile_json.h"
#include "tests/fuzz/require.h"
#include "tests/fuzz/samples.h"
#include "tests/fuzz/target.h"

static char *reprint(const void *content, size_t size, spi_error *error) {
    spi_profile_file file;
    if (!spi_profile_file_read("hero.json", content, size, NULL, &file, error)) {
        return NULL;
    }
    char *json = spi_profile_message_json(file.message);
    spi_profile_file_free(&file);
    return json;
}

static bool run(const uint8_t *bytes, size_t size) {
    spi_error error = {""};
    char *once = reprint(bytes, size, &error);
    if (!once) {
        return refused_clearly(&error);
    }
    char *twice = reprint(once, strlen(once), &error);
    REQUIRE(twice && strcmp(once, twice) == 0);
    free(once);
    free(twice);
    return true;
}

static void make_seeds(seed_sink sink) {
    seed_with_text(sink, sample_profile_json);
    size_t size = 0;
    const uint8_t *preset = spi_preset_find("als", &size);
    sink.take(sink.user, preset, size);
}

const fuzz_target fuzz_profile_json = {"profile-json", run, make_seeds};
