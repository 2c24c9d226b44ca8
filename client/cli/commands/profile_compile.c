/* `sixphase profile compile`: a profile as the bytes that the SDK loads. */
#include "base/memory.h"
#include "client/cli/commands/commands.h"
#include "client/cli/plot/output_file.h"
#include "client/cli/profile/presets.h"
#include "client/cli/profile/profile_file.h"

typedef struct compile_settings {
    const char *file;
    const char *output;
} compile_settings;

static void write_bytes(FILE *stream, const void *content) {
    const spi_profile_file *file = content;
    fwrite(file->bytes, 1, file->size, stream);
}

static spi_exit run_profile_compile(const void *given, spi_terminal *terminal, spi_error *error) {
    (void)terminal;
    const compile_settings *settings = given;
    if (spi_output_file_would_replace(settings->output, settings->file)) {
        spi_fail(error, "--output would overwrite the profile itself; name another file");
        return SPI_EXIT_MISUSE;
    }
    spi_profile_file file;
    bool written = spi_profile_file_load(settings->file, NULL, &file, error) &&
                   spi_output_file_write(settings->output, write_bytes, &file, error);
    spi_profile_file_free(&file);
    return written ? SPI_EXIT_SUCCESS : SPI_EXIT_FAILURE;
}

static const spi_option OPTIONS[] = {
    {NULL, "FILE", SPI_OPTION_TEXT, .required = true, .offset = offsetof(compile_settings, file),
     .help = "a profile, or a preset: " SPI_PRESET_NAMES},
    {"--output", "FILE", SPI_OPTION_TEXT, .required = true,
     .offset = offsetof(compile_settings, output), .help = "where to write the bytes"},
};

static const spi_example EXAMPLES[] = {
    {"knight.json --output knight.bin", "Make the file that a game gives to sp_load_profile."},
};

const spi_cli_command spi_profile_compile_command = {
    .name = "profile compile",
    .summary = "turn a profile into the bytes that the SDK loads",
    .description = "Checks a profile, and writes it as a serialized sixphase.v1.Profile, which the "
                   "SDK or any protobuf library reads. It prints nothing unless the profile is "
                   "wrong, and then writes nothing.",
    .options = OPTIONS,
    .option_count = SPI_COUNT(OPTIONS),
    .examples = EXAMPLES,
    .example_count = SPI_COUNT(EXAMPLES),
    .settings_size = sizeof(compile_settings),
    .run = run_profile_compile,
};
