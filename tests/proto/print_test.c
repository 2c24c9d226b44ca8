#include "proto/json/print.h"

#include <math.h>
#include <stdlib.h>

#include "kinds.pb-c.h"
#include "tests/support/test.h"

static void assert_prints(const ProtobufCMessage *message, const char *wanted) {
    char *line = spi_json_print(message);
    ck_assert_str_eq(line, wanted);
    free(line);
}

TEST(scalars_are_printed_at_their_default) {
    Test__Scalars scalars = TEST__SCALARS__INIT;
    scalars.text = NULL;
    assert_prints(&scalars.base,
                  "{\"an_int32\":0,\"a_sint32\":0,\"an_sfixed32\":0,\"a_uint32\":0,\"a_fixed32\":0,"
                  "\"an_int64\":\"0\",\"a_sint64\":\"0\",\"an_sfixed64\":\"0\",\"a_uint64\":\"0\","
                  "\"a_fixed64\":\"0\",\"a_float\":0,\"a_double\":0,\"a_bool\":false,"
                  "\"side\":\"SIDE_UNSPECIFIED\",\"text\":\"\",\"blob\":\"\"}");
}

TEST(empty_lists_and_unset_messages_and_oneofs_are_left_out) {
    Test__Shapes shapes = TEST__SHAPES__INIT;
    assert_prints(&shapes.base, "{}");
}

TEST(a_oneof_prints_the_member_that_is_set_even_at_its_default) {
    Test__Shapes shapes = TEST__SHAPES__INIT;
    Test__Inner inner = TEST__INNER__INIT;
    shapes.choice_case = TEST__SHAPES__CHOICE_NUMBER;
    assert_prints(&shapes.base, "{\"number\":0}");
    shapes.choice_case = TEST__SHAPES__CHOICE_CHOSEN;
    shapes.chosen = &inner;
    assert_prints(&shapes.base, "{\"chosen\":{\"time\":0}}");
}

#define SET_LIST(message, field, type, ...)                                                        \
    type field[] = {__VA_ARGS__};                                                                  \
    (message).field = (field);                                                                     \
    (message).n_##field = sizeof(field) / sizeof(type)

TEST(integers_of_64_bits_are_strings) {
    Test__Shapes shapes = TEST__SHAPES__INIT;
    SET_LIST(shapes, int32s, int32_t, INT32_MIN, 1);
    SET_LIST(shapes, uint32s, uint32_t, UINT32_MAX, 2);
    SET_LIST(shapes, int64s, int64_t, INT64_MIN, 3);
    SET_LIST(shapes, uint64s, uint64_t, UINT64_MAX, 4);
    assert_prints(&shapes.base, "{\"int32s\":[-2147483648,1],\"uint32s\":[4294967295,2],"
                                "\"int64s\":[\"-9223372036854775808\",\"3\"],"
                                "\"uint64s\":[\"18446744073709551615\",\"4\"]}");
}

TEST(numbers_that_json_lacks_are_strings_and_unknown_enums_are_numbers) {
    Test__Shapes shapes = TEST__SHAPES__INIT;
    SET_LIST(shapes, floats, float, 0.1f, NAN);
    SET_LIST(shapes, doubles, double, INFINITY, -INFINITY);
    SET_LIST(shapes, bools, protobuf_c_boolean, 1, 0);
    SET_LIST(shapes, sides, Test__Side, TEST__SIDE__SIDE_LEFT, 7);
    assert_prints(&shapes.base,
                  "{\"floats\":[0.1,\"NaN\"],\"doubles\":[\"Infinity\",\"-Infinity\"],"
                  "\"bools\":[true,false],\"sides\":[\"SIDE_LEFT\",7]}");
}

TEST(text_stays_text_on_one_line) {
    Test__Shapes shapes = TEST__SHAPES__INIT;
    SET_LIST(shapes, texts, char *, "\"\\\n\x1B", "\xC3\xA9\xF0\x9F\x97\xA1", "a\xFFz");
    assert_prints(&shapes.base,
                  "{\"texts\":[\"\\\"\\\\\\n\\u001B\",\"\\u00E9\\uD83D\\uDDE1\",\"a?z\"]}");
}

TEST(bytes_are_padded_base64) {
    Test__Shapes shapes = TEST__SHAPES__INIT;
    uint8_t bytes[] = {0xFB, 0xFF, 0x00, 'f'};
    SET_LIST(shapes, blobs, ProtobufCBinaryData, {1, bytes}, {2, bytes}, {3, bytes}, {4, bytes});
    assert_prints(&shapes.base, "{\"blobs\":[\"+w==\",\"+/8=\",\"+/8A\",\"+/8AZg==\"]}");
}

TEST(messages_nest) {
    Test__Shapes shapes = TEST__SHAPES__INIT;
    Test__Inner first = TEST__INNER__INIT;
    Test__Inner second = TEST__INNER__INIT;
    second.time = 1.5;
    SET_LIST(shapes, inners, Test__Inner *, &first, &second);
    shapes.inner = &second;
    assert_prints(&shapes.base,
                  "{\"inners\":[{\"time\":0},{\"time\":1.5}],\"inner\":{\"time\":1.5}}");
}
