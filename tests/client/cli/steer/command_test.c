#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "client/clips/clip_file.h"
#include "tests/client/calibration/creature.h"
#include "tests/client/cli/program.h"
#include "tests/client/cli/screen.h"
#include "tests/support/test.h"

static test_program program;

/* The summed lengths of the footprints in the panel under a caption, in pixels. */
static double smear_under(const char *svg, const char *caption) {
    static const char print[] = "class=\"print\" points=\"";
    assert_contains(svg, caption);
    const char *next = strstr(svg, caption);
    const char *end = strstr(next, "<text");
    double length = 0;
    while ((next = strstr(next, print)) && (!end || next < end)) {
        char *rest = NULL;
        double x = strtod(next + strlen(print), &rest);
        double y = strtod(rest + 1, &rest);
        while (rest[1] != '"') {
            double next_x = strtod(rest, &rest);
            double next_y = strtod(rest + 1, &rest);
            length += hypot(next_x - x, next_y - y);
            x = next_x;
            y = next_y;
        }
        next = rest;
    }
    return length;
}

TEST(the_demo_is_compared_at_three_scales) {
    ck_assert_int_eq(program_run(&program, ARGUMENTS("play", "--demo", "--steer")), 0);
    assert_contains(program.output, "scale 0.5  scale 1  scale 3\nformula, default speeds ");
    ck_assert_int_eq(count_of(program.output, "%"), 12);
    assert_contains(program.output, "hurries");
}

TEST(the_picture_has_smears_where_feet_slide_and_keeps_a_name_as_text) {
    char folder[] = "/tmp/sixphase-test-XXXXXX";
    ck_assert_ptr_nonnull(mkdtemp(folder));
    char clip[64];
    char plot[64];
    snprintf(clip, sizeof clip, "%s/<b>&.bvh", folder);
    snprintf(plot, sizeof plot, "%s/feet.svg", folder);
    creature_write_bvh((creature){.legs = 4, .speed = 0.8f}, clip);
    int status =
        program_run(&program, ARGUMENTS("play", clip, "--steer", "--scale=2", "--plot", plot));
    ck_assert_msg(status == 0, "%s", program.errors);
    ck_assert_int_eq(count_of(program.output, "%"), 4);

    spi_buffer file = {0};
    ck_assert(spi_clip_file_read_bytes(plot, &file, NULL) && spi_buffer_append(&file, "", 1));
    const char *svg = (const char *)file.bytes;
    assert_contains(svg, ">&#60;b&#62;&#38;.bvh<");
    assert_contains(svg, "at scale 2");
    ck_assert_double_gt(smear_under(svg, ">formula"), smear_under(svg, ">rate tuned"));
    ck_assert_double_gt(smear_under(svg, ">rate tuned"),
                        smear_under(svg, ">measured rate, planted"));
    spi_buffer_free(&file);
    ck_assert(unlink(clip) == 0 && unlink(plot) == 0 && rmdir(folder) == 0);
}

static const struct {
    const char *options[2];
    int status;
    const char *words;
} MISTAKES[] = {
    {{"--walk=Walk"}, 2, "add --steer"},
    {{"--seed=2"}, 2, "add --steer"},
    {{"--steer", "--clip=Walk"}, 2, "instead of --clip"},
    {{"--steer", "--json"}, 2, "leave out --json"},
    {{"--steer", "--run=Dash"}, 1, "there is no clip \"Dash\""},
    {{"--steer", "--profile=nothing.json"}, 1, "nothing.json: cannot open it"},
};

TEST_EACH(a_mistake_is_named, SPI_COUNT(MISTAKES)) {
    const char *const *options = MISTAKES[_i].options;
    ck_assert_int_eq(program_run(&program, ARGUMENTS("play", "--demo", options[0], options[1])),
                     MISTAKES[_i].status);
    assert_contains(program.errors, MISTAKES[_i].words);
    ck_assert_str_eq(program.output, "");
}
