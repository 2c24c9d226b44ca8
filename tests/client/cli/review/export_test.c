#include "client/cli/review/export.h"

#include <jansson.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/support/test.h"

static const char *exported(const char *extension, const char *name) {
    static char text[4096];
    char path[32];
    (void)snprintf(path, sizeof path, "/tmp/marks-XXXXXX%s", extension);
    ck_assert_int_eq(close(mkstemps(path, (int)strlen(extension))), 0);
    spi_clip_footfall footfalls[] = {{"left", true, 0.4, 15, SP_FOOTFALL_STEP, 0.5f},
                                     {"left", false, 0.6, 21}};
    spi_calibrated_clip clips[] = {
        {(char *)name, "a.glb", .footfalls = {footfalls, 2, 30, .trimmed = 0.1}},
        {"idle", "b\xFF.glb", .footfalls.frame_rate = 24}};
    sp_hit hit = {sizeof hit, 5.2f, "sword", 0.2f, 0.31f};
    spi_marks marks[] = {{&clips[0], SPI_ATTACK, &hit, 1, 0.8f, .corrected = true},
                         {&clips[1], SPI_NO_ATTACK, .confidence = 1}};
    ck_assert(spi_export_write(path, marks, SPI_COUNT(marks), NULL));
    FILE *file = fopen(path, "r");
    ck_assert_ptr_nonnull(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    ck_assert_int_eq(fclose(file), 0);
    ck_assert_int_eq(unlink(path), 0);
    return text;
}

TEST(csv_has_a_row_for_each_mark_with_frames_from_the_files_start) {
    ck_assert_str_eq(exported(".CSV", "slash"),
                     "clip,mark,part,number,time,end_time,frame,end_frame,frame_rate,kind,strength,"
                     "confidence,corrected,file\n"
                     "slash,hit,sword,1,0.2,0.31,9,12,30,,5.2,0.8,true,a.glb\n"
                     "slash,foot_down,left,,0.4,,15,,30,step,0.5,,,a.glb\n"
                     "slash,foot_up,left,,0.6,,21,,30,,,,,a.glb\n"
                     "idle,no_attack,,,,,,,24,,,1,false,b?.glb\n");
}

static const char *const NAMES[][2] = {
    {"a,b", "\n\"a,b\",hit"},    {"say \"hi\"", "\n\"say \"\"hi\"\"\",hit"},
    {"a\nb", "\n\"a\nb\",hit"},  {"a;=1", "\n\"a;=1\",hit"},
    {"=1+1", "\n\"'=1+1\",hit"}, {"+1", "\n\"'+1\",hit"},
    {"-1", "\n\"'-1\",hit"},     {" @a", "\n\"' @a\",hit"},
    {"a-b", "\na-b,hit"},
};

TEST_EACH(a_name_stays_text_in_csv_and_is_unchanged_in_json, SPI_COUNT(NAMES)) {
    const char *csv = exported(".csv", NAMES[_i][0]);
    assert_contains(csv, NAMES[_i][1]);
    json_t *rows = json_loads(exported(".json", NAMES[_i][0]), 0, NULL);
    const char *name = NULL;
    int frame = 0;
    ck_assert_int_eq(json_unpack(rows, "[{ss si sn}]", "clip", &name, "end_frame", &frame, "kind"),
                     0);
    ck_assert_str_eq(name, NAMES[_i][0]);
    ck_assert_int_eq(frame, 12);
    ck_assert_uint_eq(json_array_size(rows), 4);
    json_decref(rows);
}
