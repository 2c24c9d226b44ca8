#include "client/cli/review/sheet.h"

#include <stdlib.h>
#include <unistd.h>

#include "tests/client/calibration/creature.h"
#include "tests/support/test.h"

enum {
    CLIPS = 4
};

static const char *const NAMES[CLIPS] = {"sure", "corrected", "doubtful", "likely"};
static const float CONFIDENCES[CLIPS] = {1, 0.1f, 0.4f, 0.8f};
static const sp_hit KICK = {sizeof(sp_hit), 3, "c1", 0.5f, 2};

static char page[1 << 18];

static void write_and_read(const spi_sheet *sheet, spi_clip_set file) {
    char path[] = "/tmp/sheet-XXXXXX";
    ck_assert_int_eq(close(mkstemp(path)), 0);
    spi_source source = {sheet->clips->clip->path, file, .stays = true};
    spi_progress progress = {spi_terminal_of(stderr)};
    spi_collection collection = {&source, 1, .progress = &progress};
    ck_assert(spi_sheet_write(path, sheet, &collection, NULL));
    FILE *written = fopen(path, "r");
    ck_assert_ptr_nonnull(written);
    ck_assert_uint_lt(fread(page, 1, sizeof page, written), sizeof page);
    ck_assert_int_eq(fclose(written), 0);
    ck_assert_int_eq(unlink(path), 0);
}

TEST(the_least_sure_clip_comes_first_and_a_corrected_one_last) {
    static spi_calibration calibration;
    spi_clip clips[CLIPS];
    spi_marks marks[CLIPS];
    for (size_t i = 0; i < CLIPS; i++) {
        clips[i] = creature_clip((creature){NAMES[i], .legs = 4, .speed = 1});
    }
    spi_clip_set file = {clips, CLIPS};
    ck_assert(spi_calibration_begin(&calibration, &file, NULL));
    for (size_t i = 0; i < CLIPS; i++) {
        ck_assert(spi_calibration_add(&calibration, &clips[i], NAMES[0], NULL));
    }
    for (size_t i = 0; i < CLIPS; i++) {
        marks[i] = (spi_marks){&calibration.clips[i], SPI_NO_ATTACK, .confidence = CONFIDENCES[i]};
    }
    marks[1] = (spi_marks){marks[1].clip, SPI_ATTACK, &KICK, 1, CONFIDENCES[1], .corrected = true};
    spi_profile *profile = NULL;
    ck_assert_int_eq(spi_profile_create(&calibration.figure, NULL, &profile, NULL), SP_OK);
    write_and_read(&(spi_sheet){marks, CLIPS, profile}, file);

    static const char *const IN_ORDER[] = {
        "<h2>doubtful", "\"unsure\">40% sure", "<h2>likely",        "\"sure\">80% sure",
        "<h2>sure",     "<h2>corrected",       "corrected by hand", "past the clip's end"};
    const char *at = page;
    for (size_t i = 0; i < SPI_COUNT(IN_ORDER); i++) {
        at = strstr(at, IN_ORDER[i]);
        ck_assert_msg(at, "%s is missing or out of order", IN_ORDER[i]);
    }
    spi_profile_release(profile);
    spi_calibration_free(&calibration);
    for (size_t i = 0; i < CLIPS; i++) {
        spi_clip_free(&clips[i]);
    }
}
