#include <ftw.h>
#include <jansson.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "tests/client/calibration/creature.h"
#include "tests/client/cli/program.h"
#include "tests/support/test.h"

static test_program program;
static char folder[] = "/tmp/review-XXXXXX";
static char content[1 << 18];

/* A test has a process of its own, and so can work in the folder. */
static void start(void) {
    char *sixphase = realpath(getenv("TEST_SIXPHASE"), NULL);
    ck_assert_ptr_nonnull(sixphase);
    ck_assert_int_eq(setenv("TEST_SIXPHASE", sixphase, 1), 0);
    free(sixphase);
    ck_assert_ptr_nonnull(mkdtemp(folder));
    ck_assert_int_eq(chdir(folder), 0);
    creature_write_bvh((creature){.legs = 4, .speed = 1}, "walk.bvh");
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static void finish(void) {
    ck_assert_int_eq(nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS), 0);
}

static int run(const char *const *arguments) {
    memset(&program, 0, sizeof program);
    return program_run(&program, arguments);
}

static const char *read_file(const char *path) {
    FILE *file = fopen(path, "r");
    ck_assert_ptr_nonnull(file);
    content[fread(content, 1, sizeof content - 1, file)] = '\0';
    ck_assert_int_eq(fclose(file), 0);
    return content;
}

static size_t count_of(const char *part) {
    size_t count = 0;
    for (const char *at = strstr(content, part); at; at = strstr(at + 1, part)) {
        count++;
    }
    return count;
}

static void set_actions(const char *actions) {
    json_t *profile = json_load_file("beast.json", 0, NULL);
    ck_assert_int_eq(json_object_set_new(profile, "actions", json_loads(actions, 0, NULL)), 0);
    ck_assert_int_eq(json_dump_file(profile, "beast.json", 0), 0);
    json_decref(profile);
}

TEST(a_sheet_and_marks_have_each_landing_and_need_no_profile) {
    start();
    ck_assert_int_eq(run(ARGUMENTS("calibrate", "walk.bvh", "--sheet", "a.html", "--marks", "a.csv",
                                   "--marks", "a.json")),
                     0);
    assert_contains(program.output, "\nWrote a.csv\nWrote a.json\nWrote a.html\n");
    read_file("a.csv");
    ck_assert_uint_eq(count_of(",foot_down,"), 4);
    read_file("a.json");
    ck_assert_uint_eq(count_of("\"foot_down\""), 4);
    read_file("a.html");
    ck_assert_uint_eq(count_of("<figcaption><b>c"), 4);
    ck_assert_uint_eq(count_of("<b>No attack</b>"), 1);
    ck_assert_uint_eq(count_of("<b>Fastest</b>"), 1);
    ck_assert_uint_eq(count_of("--output profile.json"), 1);
    ck_assert_uint_eq(count_of("<script") + count_of("http") + count_of("corrected by hand"), 0);
    finish();
}

TEST(a_corrected_hit_is_shown_as_such_and_after_the_other_clips) {
    start();
    creature_write_bvh((creature){.legs = 4, .speed = 1}, "a_kick.bvh");
    ck_assert_int_eq(run(ARGUMENTS("calibrate", "a_kick.bvh", "--output", "beast.json")), 0);
    set_actions("[{\"context\": \"a_kick\","
                "  \"hits\": [{\"region\": \"c2\", \"open\": 0.2, \"close\": 0.5}]}]");
    ck_assert_int_eq(run(ARGUMENTS("calibrate", ".", "--output", "beast.json", "--sheet", "a.html",
                                   "--marks", "a.csv")),
                     0);
    read_file("a.csv");
    assert_contains(content, "\na_kick,hit,c2,1,0.2,0.5,6,15,30,,0,0,true,");
    read_file("a.html");
    assert_contains(content, "<code>c2</code>, frames 6 to 15");
    ck_assert_uint_eq(count_of("corrected by hand"), 1);
    ck_assert_uint_eq(count_of(">from above<"), 2);
    const char *walk = strstr(content, "<h2>walk");
    ck_assert(walk && strstr(walk, "<h2>a_kick"));
    finish();
}

TEST(markup_in_a_name_stays_text) {
    start();
    ck_assert_int_eq(rename("walk.bvh", "<i>&\"walk.bvh"), 0);
    ck_assert_int_eq(run(ARGUMENTS("calibrate", ".", "--output", "<i>.json", "--sheet", "a.html")),
                     0);
    read_file("a.html");
    assert_contains(content, "<h2>&#60;i&#62;&#38;\"walk</h2>");
    ck_assert_uint_eq(count_of("<i>"), 0);
    finish();
}

TEST(a_single_pose_has_one_figure) {
    start();
    creature_write_bvh((creature){.legs = 4, .single_pose = true}, "pose.bvh");
    ck_assert_int_eq(run(ARGUMENTS("calibrate", "pose.bvh", "--sheet", "a.html")), 0);
    read_file("a.html");
    ck_assert_uint_eq(count_of("<figure>"), 1);
    finish();
}

static const struct {
    const char *flag, *path;
    int status;
    const char *error;
} MISTAKES[] = {
    {"--marks", "a.txt", 2, "end it in .csv or .json"},
    {"--marks", "./beast.json", 2, "--marks would overwrite beast.json"},
    {"--marks", "./a.csv", 2, "--marks would overwrite ./a.csv"},
    {"--sheet", "walk.bvh", 2, "end its name in .html"},
    {"--sheet", "missing/a.html", 1, "cannot write missing/a.html"},
    {"--marks", "missing/a.csv", 1, "cannot write missing/a.csv"},
};

TEST_EACH(a_mistake_in_an_output_is_told_before_anything_is_written, SPI_COUNT(MISTAKES)) {
    start();
    ck_assert_int_eq(run(ARGUMENTS("calibrate", "walk.bvh", "--output", "beast.json", "--marks",
                                   "a.csv", MISTAKES[_i].flag, MISTAKES[_i].path)),
                     MISTAKES[_i].status);
    assert_contains(program.errors, MISTAKES[_i].error);
    ck_assert_str_eq(program.output, "");
    ck_assert(access("beast.json", F_OK) != 0 && access("a.csv", F_OK) != 0);
    finish();
}

TEST(marks_replace_earlier_marks_but_never_a_profile_or_a_clip) {
    start();
    const char *const *both =
        ARGUMENTS("calibrate", "walk.bvh", "--output", "beast.json", "--marks", "a.json");
    ck_assert_int_eq(run(both), 0);
    ck_assert_int_eq(run(both), 0);
    ck_assert_int_eq(run(ARGUMENTS("calibrate", "walk.bvh", "--marks", "beast.json")), 2);
    assert_contains(program.errors, "seems to be a profile");
    ck_assert_int_eq(symlink("walk.bvh", "link.html"), 0);
    ck_assert_int_eq(run(ARGUMENTS("calibrate", "walk.bvh", "--sheet", "link.html")), 2);
    assert_contains(program.errors, "--sheet would overwrite walk.bvh");
    finish();
}
