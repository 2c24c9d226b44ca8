/* `sixphase calibrate`: measures a file's clips, and writes the profile that fits them. */
#include <stdlib.h>

#include "base/memory.h"
#include "client/cli/calibrate/report.h"
#include "client/cli/commands/commands.h"
#include "client/cli/plot/output_file.h"
#include "client/cli/profile/profile_json.h"

typedef struct calibrate_settings {
    const char *file;
    const char *clip;
    const char *output;
    bool json;
} calibrate_settings;

static void write_line(FILE *file, const void *text) {
    (void)fprintf(file, "%s\n", (const char *)text);
}

static bool save_profile(const char *path, const spi_calibration *calibration, spi_error *error) {
    sp_profile profile = spi_calibration_profile(calibration);
    char *json = spi_profile_spec_json(&profile);
    bool saved = json ? spi_output_file_write(path, write_line, json, error)
                      : spi_fail(error, "there is no memory for the profile");
    free(json);
    return saved;
}

static bool report(const calibrate_settings *settings, const spi_calibration *calibration,
                   spi_terminal *terminal, spi_error *error) {
    if (settings->output && !save_profile(settings->output, calibration, error)) {
        return false;
    }
    if (settings->json) {
        return spi_print_calibration_json(terminal, calibration, error);
    }
    spi_print_calibration(terminal, calibration);
    if (settings->output) {
        spi_print(terminal, "\nWrote ");
        spi_print_name(terminal, SPI_STYLE_BOLD, settings->output, 0);
        spi_print(terminal, "\n");
    }
    return true;
}

static bool calibrate_file(const calibrate_settings *settings, const spi_clip_file *file,
                           spi_terminal *terminal, spi_error *error) {
    const spi_clip *only =
        settings->clip ? spi_clip_file_choose(file, settings->clip, error) : NULL;
    spi_calibration calibration = {0};
    bool measured = (only || !settings->clip) && spi_calibrate(&calibration, file, only, error);
    if (!measured) {
        spi_error_locate(error, "%s", settings->file);
    }
    bool reported = measured && report(settings, &calibration, terminal, error);
    spi_calibration_free(&calibration);
    return reported;
}

static spi_exit run_calibrate(const void *given, spi_terminal *terminal, spi_error *error) {
    const calibrate_settings *settings = given;
    if (spi_output_file_would_replace(settings->output, settings->file)) {
        spi_fail(error, "--output would overwrite the clip %s; give another file", settings->file);
        return SPI_EXIT_MISUSE;
    }
    spi_clip_file file = {0};
    bool done = (!settings->output || spi_output_file_check(settings->output, error)) &&
                spi_clip_file_load(settings->file, &file, error) &&
                calibrate_file(settings, &file, terminal, error);
    spi_clip_file_free(&file);
    return done ? SPI_EXIT_SUCCESS : SPI_EXIT_FAILURE;
}

static const spi_option OPTIONS[] = {
    {NULL, "FILE", SPI_OPTION_TEXT, .required = true, .offset = offsetof(calibrate_settings, file),
     .help = "a BVH, glTF, GLB or FBX file"},
    {"--clip", "NAME", SPI_OPTION_TEXT, .offset = offsetof(calibrate_settings, clip),
     .help = "measure only this clip"},
    {"--output", "PROFILE.json", SPI_OPTION_TEXT, .offset = offsetof(calibrate_settings, output),
     .help = "also write a profile for the character"},
    {"--json", .offset = offsetof(calibrate_settings, json),
     .help = "print a JSON list, with an object for each clip"},
};

static const spi_example EXAMPLES[] = {
    {"knight.glb", "See how fast each clip's feet go, and when it strikes."},
    {"fox.glb --output fox.json", "Write a profile, with its regions, feet, speeds and strikes."},
    {"knight.glb --clip Walking_A --json", "Give a script one clip's numbers."},
};

const spi_cli_command spi_calibrate_command = {
    .name = "calibrate",
    .summary = "measure a file's clips, and write a profile",
    .description =
        "Gives a character's height, regions and feet, the speed at which each "
        "clip's feet carry it, in place or travelling, and each clip's strikes. Where the "
        "bones' names tell nothing, it finds the feet from the motion. It needs no "
        "server.",
    .options = OPTIONS,
    .option_count = SPI_COUNT(OPTIONS),
    .examples = EXAMPLES,
    .example_count = SPI_COUNT(EXAMPLES),
    .settings_size = sizeof(calibrate_settings),
    .run = run_calibrate,
};
