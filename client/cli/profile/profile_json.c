#include "client/cli/profile/profile_json.h"

#include "proto/json/print.h"
#include "proto/messages/decode.h"
#include "proto/messages/write_profile.h"

char *spi_profile_message_json(const Sixphase__V1__Profile *message) {
    return spi_json_print_readable(&message->base);
}

char *spi_profile_spec_json(const spi_profile_spec *spec) {
    spi_arena arena = {.limit = SPI_MAX_DECODED_SIZE};
    const Sixphase__V1__Profile *message = spi_write_profile(spec, &arena);
    char *json = message ? spi_profile_message_json(message) : NULL;
    spi_arena_free(&arena);
    return json;
}
