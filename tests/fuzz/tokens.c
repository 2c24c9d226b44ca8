/* A file of tokens gives named holders within the limit, and lets in nobody who has no token. */
#include "server/services/tokens.h"

#include "base/text.h"
#include "tests/fuzz/require.h"
#include "tests/fuzz/target.h"

static bool run(const uint8_t *bytes, size_t size) {
    spi_error error = {""};
    spi_tokens *tokens = spi_tokens_parse((const char *)bytes, size, NULL, &error);
    if (!tokens) {
        return refused_clearly(&error);
    }
    REQUIRE(tokens->count > 0 && tokens->count <= SPI_MAX_TOKENS);
    for (size_t i = 0; i < tokens->count; i++) {
        REQUIRE(tokens->items[i].holder[0] && spi_text_is_utf8(tokens->items[i].holder));
    }
    REQUIRE(!spi_tokens_find(tokens, NULL) && !spi_tokens_find(tokens, "Bearer "));
    spi_tokens_free(tokens);
    return true;
}

static void make_seeds(seed_sink sink) {
    seed_with_text(sink, "game arena not-a-secret-for-games # in Europe\r\n\n"
                         "tools\ton-call\tnot-a-secret-for-tools");
}

const fuzz_target fuzz_tokens = {"tokens", run, make_seeds};
