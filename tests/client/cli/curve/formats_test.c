#include <stdio.h>

#include "client/cli/curve/convert.h"
#include "client/cli/curve/correct.h"
#include "client/cli/curve/read.h"
#include "tests/support/random.h"
#include "tests/support/test.h"

typedef struct outcome {
    char text[2048]; /* what was written, or the message */
    bool done;
} outcome;

/* At scale 10. `format` is NULL for the text's own form. */
static outcome correct(const char *bytes, size_t size, const spi_curve_format *format) {
    spi_curve_document document;
    sp_curve_key room[SPI_MAX_CURVE_KEYS];
    sp_curve curve;
    spi_buffer output = {0};
    spi_error error;
    outcome result = {.done = spi_curve_read(bytes, size, &document, &error) &&
                              (format ? spi_curve_extract(&document, 10, room, &curve, &error) &&
                                            spi_curve_write(&curve, *format, &output, &error)
                                      : spi_curve_correct(&document, 10, &output, &error))};
    ck_assert(spi_buffer_append(&output, "", 1));
    (void)snprintf(result.text, sizeof result.text, "%s",
                   result.done ? (const char *)output.bytes : error.message);
    spi_buffer_free(&output);
    spi_curve_document_free(&document);
    return result;
}

static outcome in_place(const char *text) {
    return correct(text, strlen(text), NULL);
}

static outcome convert(const char *text, spi_curve_format format) {
    return correct(text, strlen(text), &format);
}

#define EDITOR_COPY(time, tangent, offset)                                                         \
    "Begin Object Class=/Script/CurveEditor.CurveEditorCopyBuffer Name=\"Buffer_0\"\r\n"           \
    "   Begin Object Name=\"Keys_0\"\r\n"                                                          \
    "      KeyPositions(0)=(OutputValue=0.200000)\r\n"                                             \
    "      KeyPositions(1)=(InputValue=" time ",OutputValue=1.000000)\r\n"                         \
    "      KeyAttributes(1)=(bHasArriveTangent=True,ArriveTangent=" tangent ")\r\n"                \
    "      ShortDisplayName=\"Time=5 (\\\"\"\r\n"                                                  \
    "   End Object\r\n"                                                                            \
    "   TimeOffset=" offset "\r\n"                                                                 \
    "End Object\r\n"

static const char *const corrections[][2] = {
    {"(Keys=((),(InterpMode=RCIM_Cubic,Time=58.300000,Value=0.550000,LeaveTangent=0.012879)),"
     "PostInfinityExtrap=RCCE_Cycle,Time=7)",
     "(Keys=((),(InterpMode=RCIM_Cubic,Time=5.83,Value=0.550000,LeaveTangent=0.12879)),"
     "PostInfinityExtrap=RCCE_Cycle,Time=7)"},
    {"(A=,B=((Keys=((Time=1))),(Keys=((Time=-2)))))",
     "(A=,B=((Keys=((Time=0.1))),(Keys=((Time=-0.2)))))"},
    {"((Value=1),(Time=0.00001))", "((Value=1),(Time=0.000001))"},
    {EDITOR_COPY("150.000000", "0.5", "20.0"), EDITOR_COPY("15", "5", "2")},
    {"{\"keys\":[{\"leaveTangent\":1e-2,\"time\":\"150\",\"note\":\"x\"}],\"time\":3}",
     "{\"keys\":[{\"leaveTangent\":0.1,\"time\":\"15\",\"note\":\"x\"}],\"time\":3}"},
    {"[{\"Name\":\"Walk\",\"0\":0.2,\"150\":1},{\"Name\":\"Run\",\"350\":1}]",
     "[{\"Name\":\"Walk\",\"0\":0.2,\"15\":1},{\"Name\":\"Run\",\"35\":1}]"},
    {"0,0.2,7\n58.3, 0.55,8", "0,0.2,7\n5.83, 0.55,8"},
    {"\xEF\xBB\xBFWalk, v2\r\n\r\nTime;Value\r\n0;0,2\r\n58,3;0,55\r\n;\r\nThe end\r\n",
     "Walk, v2\r\n\r\nTime;Value\r\n0;0,2\r\n5,83;0,55\r\n;\r\nThe end\r\n"},
    {"0,\"0,2\"\n155,1\n\"160,5\",1\n", "0,\"0,2\"\n\"15,5\",1\n\"16,05\",1\n"},
    {"Value\tLeave Tangent\tTime (cm/s)\n1\t2\t30\n",
     "Value\tLeave Tangent\tTime (cm/s)\n1\t20\t3\n"},
    {",x,y\n0,10,1\n1,20,2\n", ",x,y\n0,1,1\n1,2,2\n"},
    {"---,0,150\nWalk,0.2,1\nRun,0.2,0.4\n", "---,0,15\nWalk,0.2,1\nRun,0.2,0.4\n"},
    {",,0,150\n,Walk,0.2,1\n", ",,0,15\n,Walk,0.2,1\n"},
    {"Strides, v2\nGait,0,150\n1,0.2,1\n", "Strides, v2\nGait,0,15\n1,0.2,1\n"},
    {",10,0.2\n,150,1\n", ",1,0.2\n,15,1\n"},
    {"gait,x,y\nA,10,20\nB,30,40\n", "gait,x,y\nA,1,20\nB,3,40\n"},
    {"# was,0,100\nName,0,150\nWalk,0.2,1\n", "# was,0,100\nName,0,15\nWalk,0.2,1\n"},
    {"(EditorCurveData=(Keys=((),(Time=1.000000,Value=1.000000)),DefaultValue=3),ExternalCurve="
     "None)",
     "(EditorCurveData=(Keys=((),(Time=0.1,Value=1.000000)),DefaultValue=3),ExternalCurve=None)"},
};

TEST_EACH(only_times_and_tangents_change, SPI_COUNT(corrections)) {
    outcome result = in_place(corrections[_i][0]);
    ck_assert_str_eq(result.text, corrections[_i][1]);
}

TEST_EACH(a_corrected_text_still_shows_that_its_commas_are_decimal, 3) {
    const char *const rows[][2] = {{"41,02;1\n", "4,1020;1\n"},
                                   {"80,0;1,250\n", "8,0;1,250\n"},
                                   {"0,5;1\n12340;2\n12345;3\n", "0,05;1\n1234;2\n1234,5;3\n"}};
    outcome result = in_place(rows[_i][0]);
    ck_assert_str_eq(result.text, rows[_i][1]);
    ck_assert(in_place(result.text).done);
}

TEST(a_correction_that_would_be_read_another_way_is_refused) {
    outcome result = in_place("15 1,5\n");
    ck_assert(!result.done);
    assert_contains(result.text, "would be read another way");
}

static const char *const corners[] = {"",  "\"\"",   "Gait", "Time",   "Speed (cm/s)", "[cm/s]",
                                      "#", "# Gait", "2024", "3D rig", "\"a, b\"",     "歩き"};

TEST_EACH(a_tables_corner_may_say_anything, SPI_COUNT(corners)) {
    char table[128];
    char wanted[128];
    const char *curves = "Walk,0.2,1,1\nRun,0.2,0.4,1\n";
    (void)snprintf(table, sizeof table, "%s,0,150,300\n%s", corners[_i], curves);
    (void)snprintf(wanted, sizeof wanted, "%s,0,15,30\n%s", corners[_i], curves);
    outcome result = in_place(table);
    ck_assert_str_eq(result.text, wanted);
}

TEST(unreal_gets_a_whole_property_or_the_curve_editors_copy) {
    outcome property = convert("150,1", SPI_CURVE_UNREAL);
    ck_assert_str_eq(
        property.text,
        "(EditorCurveData=(Keys=((InterpMode=RCIM_Linear,TangentMode=RCTM_User,Time=15,"
        "Value=1,ArriveTangent=0,LeaveTangent=0))),ExternalCurve=None)\n");
    outcome keys = convert("150,1", SPI_CURVE_UNREAL_KEYS);
    assert_contains(keys.text, "Begin Object Class=/Script/CurveEditor.CurveEditorCopyBuffer ");
    assert_contains(keys.text, " KeyPositions(0)=(InputValue=15,OutputValue=1)\n");
    assert_contains(keys.text, " KeyAttributes(0)=(bHasArriveTangent=True,");
}

TEST(a_weighted_handle_keeps_its_height_and_shrinks_in_time) {
    /* The handle reaches (40, 3), and then (4, 3). */
    outcome result = in_place("(Keys=((Value=1,LeaveTangent=0.075,LeaveTangentWeight=40.11234224,"
                              "ArriveTangentWeight=20)))");
    assert_contains(result.text, "LeaveTangent=0.75,LeaveTangentWeight=5,ArriveTangentWeight=2)");
}

TEST(utf16_is_read_in_either_order) {
    outcome little = correct("\xFF\xFE\x35\0,\0\x31\0", 8, NULL);
    outcome big = correct("\xFE\xFF\0\x35\0,\0\x31", 8, NULL);
    ck_assert_str_eq(little.text, "0.5,1");
    ck_assert_str_eq(big.text, "0.5,1");
}

static const char *const refusals[][2] = {
    {"", "it is empty"},
    {"hello\n", "it holds no keys"},
    {"(Keys=((Time=1),\n(Time=2", "line 2: a bracket is never closed"},
    {"(Keys=((Time=58,3)))", "\"3\" has no name in its key"},
    {"(Keys=((Time=nan)))", "\"nan\" is not a plain number"},
    {"(Keys=((Time=1,Time=2)))", "both 1 and 2"},
    {"(Keys=((Time=1,LeaveTangent=1e38)))", "1e38 is too large for a float"},
    {"(Keys=((InterpMode=RCIM_Cubik)))", "\"RCIM_Cubik\" is not linear, constant or cubic"},
    {"KeyPositions(99999999999999999999)=()", "more than 65536 keys"},
    {"{\"keys\":[\n{\"time\":1,}]}", "line 2: this is not valid JSON"},
    {"{\"keys\":[{\"value\":1},{\"tme\":1}]}", "has \"tme\" but no \"time\""},
    {"{\"keys\":[{\"time\":1,\"inSlope\":1}]}", "\"inSlope\" would be left uncorrected"},
    {"0,0.2\r\n5o,0.5\r\n", "line 2: \"5o\" is not a plain number"},
    {"o,0.2\n50,0.5\n", "line 2: the row above, which starts \"o\", is neither"},
    {"time,value\n#DIV/0!,1\n5,2\n", "line 3: the row above, which starts \"#DIV/0!\""},
    {"0,1\n5;2\n", "line 1: the row needs a time and a value"},
    {"0;1\n1,500;2\n", "line 2: \"1,500\" is not a plain number"},
    {"0;0,2\n1.500;2\n", "line 2: \"1.500\" is not a plain number"},
    {"time,value\n58,3,0,55\n", "line 2: the row has 4 cells, not 2"},
    {"Vitesse \xE9\n0,1\n", "line 1: this is not UTF-8 text"},
    {",0,150,300\nWalk,0.2,1\n", "line 2: the row has 2 values for 3 times"},
    {",0,150,300\n,0.2,1,1\n", "line 1: this may be a key or a table's times"},
    {"Walk,0,0.2\nWalk,150,1\n", "line 1: \"Walk\" is not a plain number"},
    {"0,1\n5,\n", "line 2: the key has no value"},
};

TEST_EACH(a_refusal_names_its_cause, SPI_COUNT(refusals)) {
    outcome result = in_place(refusals[_i][0]);
    ck_assert(!result.done);
    assert_contains(result.text, refusals[_i][1]);
}

static const char *const losses[][2] = {
    {"(Keys=((Time=1,TangentWeightMode=RCTWM_WeightedBoth)))", "weighted tangents"},
    {"(Keys=((Time=1)),PreInfinityExtrap=RCCE_Linear)", "PreInfinityExtrap=RCCE_Linear"},
    {"(Keys=((),(InterpMode=RCIM_Cubic,Time=1,Value=1),(Time=2,Value=3)))",
     "keys[1] has an auto tangent"},
    {"{\"keys\":[{\"time\":1,\"vale\":2}]}", "\"vale\""},
    {"0,1,2,3\n", "it holds 3 curves"},
    {EDITOR_COPY("1", "1", "1") "KeyPositions(0)=()", "it holds 2 curves"},
    {"2,1\n1,1\n", "sort the keys"},
};

TEST_EACH(what_a_conversion_would_lose_is_named_and_kept_in_place, SPI_COUNT(losses)) {
    outcome result = convert(losses[_i][0], SPI_CURVE_JSON);
    ck_assert(!result.done);
    assert_contains(result.text, losses[_i][1]);
    ck_assert(in_place(losses[_i][0]).done);
}

static const char *const conversions[][2] = {
    {EDITOR_COPY("150", "0", "20"), "2,0.2\n17,1\n"},
    {"Name,0,150\nWalk,0.2,1\n", "0,0.2\n15,1\n"},
    {"{\"floatCurve\":{\"keys\":[{\"interpMode\":1},{\"time\":10,\"value\":1}],"
     "\"preInfinityExtrap\":\"RCCE_Constant\"}}",
     "0,0\n0.99999994,0\n1,1\n"},
    {"{\"keys\":[{\"interpolation\":1},{\"time\":10,\"value\":1}]}", "0,0\n1,1\n"},
};

TEST_EACH(a_conversion_keeps_the_shape, SPI_COUNT(conversions)) {
    outcome result = convert(conversions[_i][0], SPI_CURVE_CSV);
    ck_assert_str_eq(result.text, conversions[_i][1]);
}

TEST_EACH(what_is_written_from_a_damaged_text_can_be_read_again, SPI_COUNT(corrections)) {
    test_random random = {(uint64_t)_i};
    for (int round = 0; round < 100; round++) {
        char text[512];
        size_t size = (size_t)snprintf(text, sizeof text, "%s", corrections[_i][0]);
        const char marks[] = "()[]{}\"\\=:,;\n 1";
        text[random_below(&random, (uint32_t)size)] =
            marks[random_below(&random, sizeof marks - 1)];
        outcome result = in_place(text);
        ck_assert_msg(!result.done || in_place(result.text).done, "%s", text);
    }
}
