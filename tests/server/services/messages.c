#include "tests/server/services/messages.h"

#include <math.h>

#include "base/text.h"
#include "tests/support/test.h"

Sixphase__V1__Profile *const arm_profile =
    PROFILE(.name = "arm", REGIONS(REGION(.name = "arm", POINTS(POINT(.bone = "hand")))));

float reach_at(int frame) {
    float share = fminf(fmaxf((float)(frame - 12) / 24, 0), 1);
    return 30 * (1 - cosf((float)M_PI * share));
}

void append_message(spi_buffer *bytes, const void *message) {
    uint8_t *room = spi_buffer_reserve(bytes, protobuf_c_message_get_packed_size(message));
    ck_assert_ptr_nonnull(room);
    bytes->size += protobuf_c_message_pack(message, room);
}

void *replace_message(ProtobufCMessage **message, const ProtobufCMessageDescriptor *type,
                      const uint8_t *bytes, size_t size) {
    protobuf_c_message_free_unpacked(*message, NULL);
    *message = protobuf_c_message_unpack(type, NULL, size, bytes);
    ck_assert_ptr_nonnull(*message);
    return *message;
}

void assert_refused(const tick_reply *reply, Sixphase__V1__RefusalCode code, const char *words) {
    ck_assert_uint_eq(reply->n_refusals, 1);
    ck_assert_int_eq(reply->refusals[0]->code, code);
    assert_contains(reply->refusals[0]->message, words);
    ck_assert(spi_text_is_utf8(reply->refusals[0]->message));
}
