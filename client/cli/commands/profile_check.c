/* `sixphase profile check`: what a profile resolves to, or what is wrong with it. */
#include <stdlib.h>

#include "base/memory.h"
#include "client/cli/commands/commands.h"
#include "client/cli/profile/misfit.h"
#include "client/cli/profile/presets.h"
#include "client/cli/profile/profile_file.h"
#include "client/cli/profile/profile_json.h"
#include "client/cli/profile/report.h"
#include "client/clips/clip_file.h"

typedef struct check_settings {
    const char *file;
    const char *against;
    const char *clip;
    bool json;
    bool print;
} check_settings;

static bool print_source(spi_terminal *terminal, const spi_profile_file *file, spi_error *error) {
    char *json = spi_profile_message_json(file->message);
    if (!json) {
        return spi_fail(error, "there is no memory to print the profile");
    }
    spi_print(terminal, "%s\n", json);
    free(json);
    return true;
}

static bool check(const check_settings *settings, const spi_performance *performance,
                  spi_terminal *terminal, spi_error *error) {
    spi_profile_file file;
    if (!spi_profile_file_load(settings->file, performance, &file, error)) {
        return false;
    }
    if (performance && (settings->print || settings->json)) {
        spi_warn_of_misfits(file.profile, performance);
    }
    bool printed = true;
    if (settings->print) {
        printed = print_source(terminal, &file, error);
    } else if (settings->json) {
        printed = spi_print_profile_json(terminal, file.profile, error);
    } else {
        spi_print_profile(terminal, file.profile, performance);
    }
    spi_profile_file_free(&file);
    return printed;
}

static bool check_against_clip(const check_settings *settings, spi_terminal *terminal,
                               spi_error *error) {
    spi_clip_set clips;
    if (!spi_clip_file_load(settings->against, &clips, error)) {
        return false;
    }
    spi_performance performance = {0};
    const spi_clip *clip =
        settings->clip ? spi_clip_file_choose(&clips, settings->clip, error) : clips.clips;
    bool opened = clip && spi_performance_open_any(&performance, clip, NULL, error);
    if (!opened) {
        spi_error_locate(error, "%s", settings->against);
    }
    bool good = opened && check(settings, &performance, terminal, error);
    spi_performance_close(&performance);
    spi_clip_file_free(&clips);
    return good;
}

static spi_exit run_profile_check(const void *given, spi_terminal *terminal, spi_error *error) {
    const check_settings *settings = given;
    if (settings->json && settings->print) {
        spi_fail(error, "give --json or --print, but not both");
        return SPI_EXIT_MISUSE;
    }
    if (settings->clip && !settings->against) {
        spi_fail(error, "--clip names a clip of the file given with --against; add that");
        return SPI_EXIT_MISUSE;
    }
    bool good = settings->against ? check_against_clip(settings, terminal, error)
                                  : check(settings, NULL, terminal, error);
    return good ? SPI_EXIT_SUCCESS : SPI_EXIT_FAILURE;
}

static const spi_option OPTIONS[] = {
    {NULL, "FILE", SPI_OPTION_TEXT, .required = true, .offset = offsetof(check_settings, file),
     .help = "a profile, as JSON or compiled, or a preset: " SPI_PRESET_NAMES},
    {"--against", "CLIP", SPI_OPTION_TEXT, .offset = offsetof(check_settings, against),
     .help = "an animation file, which must have the profile's bones"},
    {"--clip", "NAME", SPI_OPTION_TEXT, .offset = offsetof(check_settings, clip),
     .help = "which clip of that file; without it, the first"},
    {"--json", .offset = offsetof(check_settings, json),
     .help = "print one object, with the resolved \"profile\" and its \"required_bones\""},
    {"--print", .offset = offsetof(check_settings, print),
     .help = "print the profile as a JSON file to edit, with no defaults filled in"},
};

static const spi_example EXAMPLES[] = {
    {"knight.json", "See the regions, feet, required bones and speeds that a game would get."},
    {"knight.json --against slash.bvh", "Find a bone that the clip lacks."},
    {"unreal --print > knight.json", "Start a profile from a preset."},
};

const spi_cli_command spi_profile_check_command = {
    .name = "profile check",
    .summary = "say what a profile resolves to, or what is wrong with it",
    .description = "Checks a profile as a server would, and says what it resolves to, with every "
                   "default filled in. Against a clip, it is resolved as for playing that clip, "
                   "which gives it the up axis, units, height and skeleton that it leaves out. It "
                   "exits with 1 if the profile is wrong.",
    .options = OPTIONS,
    .option_count = SPI_COUNT(OPTIONS),
    .examples = EXAMPLES,
    .example_count = SPI_COUNT(EXAMPLES),
    .settings_size = sizeof(check_settings),
    .run = run_profile_check,
};
