/* `sixphase poses`: what was read of a clip, as CSV. */
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "client/cli/commands/commands.h"
#include "client/clips/exact_poses.h"

enum {
    MAX_ROWS = 1 << 26
};

/* A clip's end is a rounded number, and may fall just short of its last frame. */
static const double SPARE_FRAMES = 0.01;

typedef struct poses_settings {
    const char *file;
    const char *clip;
    double hertz;
} poses_settings;

/* A spreadsheet runs what begins as a formula does, even in quotes, unless an apostrophe leads. */
static void print_text_cell(spi_terminal *terminal, const char *text) {
    char first = text[strspn(text, " ")];
    const char *guard = first && strchr("=+-@", first) ? "'" : "";
    if (!strpbrk(text, ",;\"")) {
        spi_print(terminal, "%s%s", guard, text);
        return;
    }
    spi_print(terminal, "\"%s", guard);
    for (const char *c = text; *c; c++) {
        spi_print(terminal, "%s%c", *c == '"' ? "\"" : "", *c);
    }
    spi_print(terminal, "\"");
}

static void print_frame(spi_terminal *terminal, const spi_exact_poses *poses, double time) {
    for (size_t i = 0; i < poses->node_count; i++) {
        const double *at = poses->nodes[i].position;
        spi_print(terminal, "%.9g,", time);
        print_text_cell(terminal, poses->nodes[i].name);
        spi_print(terminal, ",%.7g,%.7g,%.7g\n", at[0], at[1], at[2]);
    }
}

static bool print_poses(spi_terminal *terminal, spi_exact_poses *poses, double hertz,
                        spi_error *error) {
    double frames = floor(fmax(poses->last_time, 0) * hertz + SPARE_FRAMES) + 1;
    if (frames * (double)poses->node_count > MAX_ROWS) {
        return spi_fail(error, "the clip's %.6g s are over the limit of %d rows; lower --hertz",
                        poses->last_time, MAX_ROWS);
    }
    spi_print(terminal, "time,bone,x,y,z\n");
    for (size_t frame = 0; frame < (size_t)frames && !terminal->failure; frame++) {
        double time = (double)frame / hertz;
        if (!spi_exact_poses_seek(poses, time, error)) {
            return false;
        }
        print_frame(terminal, poses, time);
    }
    return true;
}

static spi_exit run_poses(const void *given, spi_terminal *terminal, spi_error *error) {
    const poses_settings *settings = given;
    spi_exact_poses poses;
    bool printed = spi_exact_poses_open(&poses, settings->file, settings->clip, error) &&
                   print_poses(terminal, &poses, settings->hertz, error);
    spi_exact_poses_close(&poses);
    return printed ? SPI_EXIT_SUCCESS : SPI_EXIT_FAILURE;
}

static const spi_option OPTIONS[] = {
    {NULL, "FILE", SPI_OPTION_TEXT, .offset = offsetof(poses_settings, file), .required = true,
     .help = "a BVH, glTF, GLB or FBX file"},
    {"--clip", "NAME", SPI_OPTION_TEXT, .offset = offsetof(poses_settings, clip),
     .help = "which clip, if the file has several"},
    {"--hertz", "N", SPI_OPTION_NUMBER, .offset = offsetof(poses_settings, hertz), .low = 0.01,
     .high = 10000, .fallback = "30", .help = "poses a second"},
};

static const spi_example EXAMPLES[] = {
    {"knight.glb --clip Walk --hertz 60", "See where each bone is, to compare with an editor."},
};

const spi_cli_command spi_poses_command = {
    .name = "poses",
    .summary = "print where a clip puts each bone, as CSV",
    .description = "Prints a row of time,bone,x,y,z for every bone and every other named node, in "
                   "the file's world space, units and axes. Time 0 is the start of an FBX take, a "
                   "glTF's own 0, or a BVH's first frame.",
    .options = OPTIONS,
    .option_count = SPI_COUNT(OPTIONS),
    .examples = EXAMPLES,
    .example_count = SPI_COUNT(EXAMPLES),
    .settings_size = sizeof(poses_settings),
    .run = run_poses,
};
