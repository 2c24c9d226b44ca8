#include "proto/json/parse.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "kinds.pb-c.h"
#include "proto/json/print.h"
#include "proto/json/syntax.h"
#include "tests/support/test.h"

static spi_arena arena = {.limit = 1 << 20};
static spi_error error;

static void *parse(const ProtobufCMessageDescriptor *type, const char *text) {
    return spi_json_parse(&arena, type, text, strlen(text), &error);
}

static Test__Scalars *scalars(const char *text) {
    Test__Scalars *message = parse(&test__scalars__descriptor, text);
    ck_assert_msg(message, "%s", error.message);
    return message;
}

static void assert_reads_back(const ProtobufCMessageDescriptor *type, const char *text,
                              char *(*print)(const ProtobufCMessage *)) {
    ProtobufCMessage *message = parse(type, text);
    ck_assert_msg(message, "%s", error.message);
    char *printed = print(message);
    ck_assert_str_eq(printed, text);
    free(printed);
}

TEST(every_scalar_reads_back_at_its_extreme) {
    assert_reads_back(
        &test__scalars__descriptor,
        "{\"an_int32\":-2147483648,\"a_sint32\":2147483647,\"an_sfixed32\":-1,"
        "\"a_uint32\":4294967295,\"a_fixed32\":1,\"an_int64\":\"-9223372036854775808\","
        "\"a_sint64\":\"9223372036854775807\",\"an_sfixed64\":\"-1\","
        "\"a_uint64\":\"18446744073709551615\",\"a_fixed64\":\"2\",\"a_float\":0.1,"
        "\"a_double\":\"-Infinity\",\"a_bool\":true,\"side\":\"SIDE_LEFT\",\"text\":\"\\u00E9\","
        "\"blob\":\"+/8AAQ==\"}",
        spi_json_print);
}

TEST(readable_json_is_indented_and_reads_back) {
    assert_reads_back(&test__shapes__descriptor,
                      "{\n"
                      "  \"int64s\": [\"1\", \"0\"],\n"
                      "  \"bools\": [false, true],\n"
                      "  \"texts\": [\n    \"é\",\n    \"\\u009B\"\n  ],\n"
                      "  \"blobs\": [\"YQ==\", \"YWJj\"],\n"
                      "  \"inners\": [\n    {\"time\": 1},\n    {}\n  ],\n"
                      "  \"inner\": {},\n"
                      "  \"number\": 0\n"
                      "}",
                      spi_json_print_readable);
}

TEST(other_spellings_mean_the_same) {
    ck_assert_int_eq(scalars("{\"anInt32\": \"-7\"}")->an_int32, -7);
    ck_assert_int_eq(scalars("{\"an_int32\": 1e2}")->an_int32, 100);
    ck_assert_int_eq(scalars("{\"an_int64\": 9007199254740993}")->an_int64, 9007199254740993);
    ck_assert_float_eq(scalars("{\"aFloat\": \"1.5\"}")->a_float, 1.5f);
    ck_assert_float_eq(scalars("{\"a_float\": 3.4028235e38}")->a_float, FLT_MAX);
    ck_assert(isnan(scalars("{\"a_double\": \"NaN\"}")->a_double));
    ck_assert_int_eq(scalars("{\"side\": \"left\"}")->side, TEST__SIDE__SIDE_LEFT);
    ck_assert_int_eq(scalars("{\"side\": \"Side_Left\"}")->side, TEST__SIDE__SIDE_LEFT);
    ck_assert_int_eq(scalars("{\"side\": 1}")->side, TEST__SIDE__SIDE_LEFT);
    ck_assert_mem_eq(scalars("{\"blob\": \"-_8\"}")->blob.data, "\xFB\xFF", 2);
    ck_assert_str_eq(scalars("{\r\n\"text\": null}")->text, "");
}

static const struct {
    const char *text;
    const char *message;
} WRONG_SCALARS[] = {
    {"{\"txet\": 1}", "txet: there is no such field; did you mean \"text\"?"},
    {"{\"a_bool\": true, \"aBool\": true}", "aBool: it is given as \"a_bool\" too"},
    {"{\"a_bool\": \"true\"}", "a_bool: it is the text \"true\"; give true or false"},
    {"{\"an_int32\": 2147483648}", "from -2147483648 to 2147483647"},
    {"{\"an_int32\": 1.5}", "an_int32: it is 1.5; give a whole number"},
    {"{\"a_uint32\": -1}", "from 0 to 4294967295"},
    {"{\"a_uint64\": \"18446744073709551616\"}", "from 0 to 18446744073709551615"},
    {"{\"a_float\": 1e39}", "give a number from -3.4e38"},
    {"{\"a_float\": \"1,5\"}", "it is the text \"1,5\"; give a number"},
    {"{\"a_float\": \"\"}", "give a number"},
    {"{\"side\": \"lfet\"}", "side: there is no \"lfet\"; did you mean \"LEFT\"?"},
    {"{\"side\": 2}", "side: it is 2; give one of LEFT"},
    {"{\"text\": 3}", "give text in double quotes"},
    {"{\"blob\": \"a b\"}", "give base64"},
    {"[]", "it is a list; give an object"},

    {" \n", "it is empty"},
    {"{\n  // why\n}", "line 2, column 3: JSON has no comments"},
    {"{\"text\": \"é//\\\",]\" /* why */}", "line 1, column 20: JSON has no comments"},
    {"{\r\n\"side\": 1,\r\n}", "line 2, column 10: JSON allows no trailing comma"},
    {"{\r“side”: 1}", "line 2, column 1: this is a smart quote"},
    {"{'side': 1}", "line 1, column 2: JSON has no single quotes"},
    {"{\u00A0}", "no-break or invisible space"},
    {"{\"a_float\": .5}", "a digit before its point"},
    {"{\"a_float\": NaN}", "NaN is not a JSON number"},
    {"{side: 1}", "needs double quotes"},
    {"{\"side\": 1 \"text\": \"\"}", "is a comma or a bracket missing"},
    {"{\"side\": 1, \"side\": 1}", "give each field once"},
    {"{\"text\": \"\xE9\"}", "save the file as UTF-8"},
    {"{\"text\": \"\\u0000\"}", "text cannot hold \\u0000"},
    {"{\"side\": 1", "cut short"},
    {"{} {}", "nothing after it"},
};

TEST_EACH(a_refusal_names_its_place_and_cause, SPI_COUNT(WRONG_SCALARS)) {
    ck_assert_ptr_null(parse(&test__scalars__descriptor, WRONG_SCALARS[_i].text));
    assert_contains(error.message, WRONG_SCALARS[_i].message);
}

static const char *const WRONG_SHAPES[][2] = {
    {"{\"inners\": [{}, {\"tmie\": 1}]}",
     "inners[1].tmie: there is no such field; did you mean \"time\"?"},
    {"{\"inner\": {\"$schema\": 1}}",
     "inner.$schema: there is no such field; the fields here are time"},
    {"{\"time\": 1}", "time: there is no such field here; it belongs in \"inners\""},
    {"{\"inners\": [null]}", "inners[0]: it is null; give an object, in { }"},
    {"{\"floats\": 1}", "floats: it is 1; give a list, in [ ]"},
    {"{\"number\": 1, \"chosen\": {}}", "chosen: it cannot be given with \"number\"; keep one"},
};

TEST_EACH(a_fault_within_is_named_by_its_path, SPI_COUNT(WRONG_SHAPES)) {
    ck_assert_ptr_null(parse(&test__shapes__descriptor, WRONG_SHAPES[_i][0]));
    ck_assert_str_eq(error.message, WRONG_SHAPES[_i][1]);
}

TEST(the_size_limit_is_exact) {
    static char text[SPI_JSON_MAX_SIZE + 1];
    memset(text, ' ', sizeof text);
    text[0] = '{';
    text[1] = '}';
    const ProtobufCMessageDescriptor *type = &test__inner__descriptor;
    ck_assert_ptr_nonnull(spi_json_parse(&arena, type, text, sizeof text - 1, &error));
    ck_assert_ptr_null(spi_json_parse(&arena, type, text, sizeof text, &error));
    ck_assert_str_eq(error.message, "it is over the limit of 4 MiB");
}

static const char SAMPLE[] = "{\"texts\": [\"é\\n\"], \"blobs\": [\"YQ\"], \"inners\": [{}, {}]}";

TEST(every_truncation_is_refused_without_reading_past_it) {
    for (size_t size = 1; size < strlen(SAMPLE); size++) {
        char *text = malloc(size);
        ck_assert_ptr_nonnull(text);
        memcpy(text, SAMPLE, size);
        ck_assert_ptr_null(spi_json_parse(&arena, &test__shapes__descriptor, text, size, &error));
        assert_contains(error.message, "line 1, column ");
        free(text);
    }
}

TEST(any_allocation_may_fail) {
    for (arena.limit = 0; !parse(&test__shapes__descriptor, SAMPLE); arena.limit += 8) {
        assert_contains(error.message, "over the limit");
        spi_arena_reset(&arena);
    }
    ck_assert_int_eq(arena.failure, SPI_ARENA_NO_FAILURE);
}
