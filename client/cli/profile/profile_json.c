#include "client/cli/profile/profile_json.h"

#include "proto/json/print.h"
#include "proto/messages/decode.h"
#include "proto/wire/profile.h"

char *spi_profile_message_json(const Sixphase__V1__Profile *message) {
    return spi_json_print_readable(&message->base);
}

static char *print_spec(const sp_profile *spec, char *(*print)(const ProtobufCMessage *)) {
    size_t size = spi_write_profile(spec, NULL);
    uint8_t *bytes = spi_allocate(NULL, size);
    if (!bytes) {
        return NULL;
    }
    spi_write_profile(spec, bytes);
    spi_arena arena = {.limit = SPI_MAX_DECODED_SIZE};
    spi_fault fault;
    const ProtobufCMessage *message =
        spi_decode(&arena, &sixphase__v1__profile__descriptor, bytes, size, &fault);
    char *json = message ? print(message) : NULL;
    spi_arena_free(&arena);
    spi_release(NULL, bytes);
    return json;
}

char *spi_profile_spec_json(const sp_profile *spec) {
    return print_spec(spec, spi_json_print_readable);
}

char *spi_profile_spec_json_line(const sp_profile *spec) {
    return print_spec(spec, spi_json_print);
}
