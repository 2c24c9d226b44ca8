/* `sixphase curve`: a stride curve, corrected for a character's scale. */
#include <errno.h>
#include <string.h>

#include "base/system/console.h"
#include "base/system/files.h"
#include "base/text.h"
#include "client/cli/commands/commands.h"
#include "client/cli/curve/convert.h"
#include "client/cli/curve/correct.h"
#include "client/cli/curve/read.h"
#include "client/cli/plot/output_file.h"
#include "core/model/rate.h"

static const float CENTIMETER = 0.01f;

typedef struct curve_settings {
    const char *source;
    double scale;
    const char *format;
    const char *output;
} curve_settings;

static bool find_format(const char *name, spi_curve_format *format, spi_error *error) {
    static const char *const names[] = {[SPI_CURVE_UNREAL] = "unreal",
                                        [SPI_CURVE_CSV] = "csv",
                                        [SPI_CURVE_JSON] = "json",
                                        [SPI_CURVE_UNREAL_KEYS] = "unreal-keys"};
    for (*format = 0; *format < SPI_COUNT(names); ++*format) {
        if (spi_text_equal_caseless(name, names[*format])) {
            return true;
        }
    }
    return spi_fail(error, "--format takes unreal, unreal-keys, csv or json, not \"%s\"", name);
}

/* Reads one byte past the limit at most, so that an endless file is refused too. */
static bool read_stream(FILE *file, spi_buffer *input, spi_error *error) {
    uint8_t *room = spi_buffer_reserve(input, SPI_CURVE_MAX_TEXT_SIZE + 1);
    if (!room) {
        return spi_fail(error, "there is no memory to read the curve");
    }
    input->size = fread(room, 1, SPI_CURVE_MAX_TEXT_SIZE + 1, file);
    return !ferror(file) || spi_fail(error, "cannot read it: %s", spi_file_failure());
}

static bool load_als_curve(const char *name, spi_buffer *input, spi_error *error) {
    spi_als_keys keys;
    spi_locomotion_settings als = spi_als_preset(CENTIMETER, &keys);
    if (spi_text_equal_caseless(name, "walk")) {
        return spi_curve_write(&als.walk_stride, SPI_CURVE_UNREAL, input, error);
    }
    if (spi_text_equal_caseless(name, "run")) {
        return spi_curve_write(&als.run_stride, SPI_CURVE_UNREAL, input, error);
    }
    if (spi_text_equal_caseless(name, "crouch")) {
        return spi_fail(error, "ALS reads this curve at the unscaled speed, so leave it as it is");
    }
    return spi_fail(error, "there is no such file, and ALS's own curves are walk and run");
}

static bool load(const char *source, spi_buffer *input, spi_error *error) {
    if (!source) {
        return read_stream(stdin, input, error);
    }
    FILE *file = spi_file_open(source);
    if (!file) {
        return errno == ENOENT ? load_als_curve(source, input, error)
                               : spi_fail(error, "cannot open it: %s", spi_file_failure());
    }
    bool read = read_stream(file, input, error);
    (void)fclose(file);
    return read;
}

/* `format` is NULL for the document's own form. */
static bool render(const spi_curve_document *document, const spi_curve_format *format, double scale,
                   spi_buffer *output, spi_error *error) {
    if (!format) {
        return spi_curve_correct(document, scale, output, error);
    }
    sp_curve_key room[SPI_MAX_CURVE_KEYS];
    sp_curve curve;
    return spi_curve_extract(document, scale, room, &curve, error) &&
           spi_curve_write(&curve, *format, output, error);
}

static bool make_text(const char *source, const spi_curve_format *format, double scale,
                      spi_buffer *output, spi_error *error) {
    spi_buffer input = {0};
    spi_curve_document document = {0};
    bool made = load(source, &input, error) &&
                spi_curve_read(input.bytes, input.size, &document, error) &&
                render(&document, format, scale, output, error) &&
                (spi_buffer_append(output, "", 1) ||
                 spi_fail(error, "there is no memory to print the curve"));
    if (!made) {
        spi_error_locate(error, "%s", source ? source : "standard input");
    }
    spi_curve_document_free(&document);
    spi_buffer_free(&input);
    return made;
}

static void fill_file(FILE *file, const void *text) {
    (void)fputs(text, file);
}

/* A pipe gets the very bytes; a terminal gets none that it might obey. */
static void print_text(spi_terminal *terminal, char *text) {
    if (!spi_console_of(terminal->file).present) {
        spi_print(terminal, "%s", text);
        return;
    }
    char *rest;
    for (char *line = strtok_r(text, "\r\n", &rest); line; line = strtok_r(NULL, "\r\n", &rest)) {
        while (line) {
            char *tab = strchr(line, '\t');
            if (tab) {
                *tab = '\0';
            }
            spi_print_name(terminal, SPI_STYLE_PLAIN, line, 0);
            line = tab ? tab + 1 : NULL;
            spi_print(terminal, "%c", line ? '\t' : '\n');
        }
    }
}

static const char *path_unless_dash(const char *path) {
    return path && strcmp(path, "-") != 0 ? path : NULL;
}

static spi_exit run_curve(const void *given, spi_terminal *terminal, spi_error *error) {
    const curve_settings *settings = given;
    spi_curve_format format;
    if (settings->format && !find_format(settings->format, &format, error)) {
        return SPI_EXIT_MISUSE;
    }
    if (!settings->source && spi_console_of(stdin).present) {
        spi_fail(error, "name a file, one of ALS's curves (walk or run), or - to paste one");
        return SPI_EXIT_MISUSE;
    }
    spi_buffer text = {0};
    const char *output = path_unless_dash(settings->output);
    bool done = make_text(path_unless_dash(settings->source), settings->format ? &format : NULL,
                          settings->scale, &text, error);
    if (done && output) {
        done = spi_output_file_write(output, fill_file, text.bytes, error);
    } else if (done) {
        print_text(terminal, (char *)text.bytes);
    }
    spi_buffer_free(&text);
    return done ? SPI_EXIT_SUCCESS : SPI_EXIT_FAILURE;
}

static const spi_option OPTIONS[] = {
    {NULL, "CURVE", SPI_OPTION_TEXT, .offset = offsetof(curve_settings, source),
     .help = "a file, or ALS's own walk or run; standard input if left out or -"},
    {"--scale", "S", SPI_OPTION_NUMBER, .offset = offsetof(curve_settings, scale), .required = true,
     .low = 0.001, .high = 1000, .help = "the character's scale"},
    {"--format", "FORMAT", SPI_OPTION_TEXT, .offset = offsetof(curve_settings, format),
     .help = "write only the keys, as unreal, unreal-keys, csv or json"},
    {"--output", "FILE", SPI_OPTION_TEXT, .offset = offsetof(curve_settings, output),
     .help = "write to a file, which may be the one that was read"},
};

static const spi_example EXAMPLES[] = {
    {"walk --scale 10", "ALS's walk curve for a giant, to paste on a curve property in Unreal."},
    {"walk --scale 10 --format unreal-keys", "The same, to paste into Unreal's curve editor."},
    {"run --scale 10 --format csv", "Its run curve, as a file that Unreal imports."},
    {"copied.txt --scale 2.5", "Correct keys that you copied in Unreal."},
};

const spi_cli_command spi_curve_command = {
    .name = "curve",
    .summary = "correct a stride curve for a character's scale",
    .description = "Divides a curve's times by the scale and multiplies its tangents by it, so "
                   "that stock ALS gives a scaled character full strides. It reads Unreal's copied "
                   "text, CSV and JSON, up to 1 MiB, and changes only those numbers. It needs no "
                   "server.",
    .options = OPTIONS,
    .option_count = SPI_COUNT(OPTIONS),
    .examples = EXAMPLES,
    .example_count = SPI_COUNT(EXAMPLES),
    .settings_size = sizeof(curve_settings),
    .run = run_curve,
};
