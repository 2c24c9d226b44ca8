/* `sixphase rate`: stock ALS beside the corrected play rate. */
#include <math.h>

#include "base/memory.h"
#include "client/cli/commands/commands.h"
#include "client/cli/plot/rate_plot.h"
#include "core/model/rate.h"

static const float CENTIMETER = 0.01f;

typedef struct rate_settings {
    double speed;
    double gait;
    double scale;
    double crouch;
    const char *plot;
    bool json;
} rate_settings;

typedef struct comparison {
    sp_play_rate als;
    sp_play_rate corrected;
} comparison;

static spi_locomotion request_of(const rate_settings *settings) {
    return (spi_locomotion){.speed = (float)settings->speed,
                            .gait = (float)settings->gait,
                            .crouch = (float)settings->crouch,
                            .scale = (float)settings->scale};
}

static comparison compare(const rate_settings *settings, spi_locomotion_settings preset) {
    spi_locomotion request = request_of(settings);
    comparison rates;
    preset.mode = SP_RATE_MODE_ALS;
    rates.als = spi_play_rate_for(&preset, &request, 1, NULL);
    preset.mode = SP_RATE_MODE_SCALE_CORRECTED;
    rates.corrected = spi_play_rate_for(&preset, &request, 1, NULL);
    return rates;
}

static bool save_plot(const rate_settings *settings, const spi_locomotion_settings *preset,
                      spi_error *error) {
    char subtitle[160];
    (void)snprintf(subtitle, sizeof subtitle,
                   "%g cm/s at gait %g and crouch %g, with ALS's own speeds and curves",
                   settings->speed, settings->gait, settings->crouch);
    spi_rate_plot plot = {
        .settings = preset, .request = request_of(settings), .subtitle = subtitle};
    return spi_rate_plot_save(&plot, settings->plot, error);
}

static void print_json_member(spi_terminal *terminal, const char *name, const sp_play_rate *rate) {
    spi_print(terminal,
              "\"%s\":{\"rate\":%.7g,\"crouch_rate\":%.7g,\"stride_blend\":%.7g,\"clamped\":%s}",
              name, rate->rate, rate->crouch_rate, rate->stride_blend,
              rate->clamped ? "true" : "false");
}

static void print_json(spi_terminal *terminal, const comparison *rates) {
    spi_print(terminal, "{");
    print_json_member(terminal, "als", &rates->als);
    spi_print(terminal, ",");
    print_json_member(terminal, "scale_corrected", &rates->corrected);
    spi_print(terminal, "}\n");
}

static void print_row(spi_terminal *terminal, const char *name, float als, float corrected) {
    spi_print(terminal, "  %-12s %10.3f", name, als);
    spi_print_styled(terminal, SPI_STYLE_BOLD, " %10.3f", corrected);
    spi_print(terminal, "\n");
}

static void print_meaning(spi_terminal *terminal, const rate_settings *settings,
                          const comparison *rates) {
    double stride_ratio = rates->corrected.stride_blend / rates->als.stride_blend;
    char text[512];
    if (settings->speed == 0) {
        (void)snprintf(text, sizeof text, "The character stands still, so there is no stride.");
    } else if (fabs(stride_ratio - 1) < 0.005) {
        (void)snprintf(text, sizeof text,
                       "Both take the same strides here, so there is nothing to correct.");
    } else if (stride_ratio > 1) {
        (void)snprintf(text, sizeof text,
                       "Stock ALS gives this large character short, quick steps. Corrected, its "
                       "strides are %.2f times as long, and it takes them more slowly.",
                       stride_ratio);
    } else {
        (void)snprintf(text, sizeof text,
                       "Corrected, this small character's strides are only %.2f times as long, "
                       "which drives its rate toward the limit. So below scale 1, Sixphase answers "
                       "as stock ALS does by default.",
                       stride_ratio);
    }
    spi_print_wrapped(terminal, 0, text);
}

static void print_clamps(spi_terminal *terminal, const comparison *rates) {
    if (!rates->als.clamped && !rates->corrected.clamped) {
        return;
    }
    const char *which = rates->als.clamped ? "The stock rate is" : "The corrected rate is";
    if (rates->als.clamped && rates->corrected.clamped) {
        which = "Both rates are";
    }
    spi_print_styled(terminal, SPI_STYLE_YELLOW,
                     "%s clamped: too slow for this speed, so the feet will slide.", which);
    spi_print(terminal, "\n");
}

static void print_table(spi_terminal *terminal, const rate_settings *settings,
                        const comparison *rates) {
    spi_print(terminal, "%g cm/s at gait %g and scale %g, with ALS's own speeds and curves\n\n",
              settings->speed, settings->gait, settings->scale);
    spi_print(terminal, "  %-12s %10s %10s\n", "", "stock ALS", "corrected");
    print_row(terminal, "play rate", rates->als.rate, rates->corrected.rate);
    if (settings->crouch > 0) {
        print_row(terminal, "crouch rate", rates->als.crouch_rate, rates->corrected.crouch_rate);
    }
    print_row(terminal, "stride blend", rates->als.stride_blend, rates->corrected.stride_blend);
    spi_print(terminal, "\n");
    print_meaning(terminal, settings, rates);
    print_clamps(terminal, rates);
}

static spi_exit run_rate(const void *given, spi_terminal *terminal, spi_error *error) {
    const rate_settings *settings = given;
    spi_als_keys keys;
    spi_locomotion_settings preset = spi_als_preset(CENTIMETER, &keys);
    if (!spi_locomotion_settings_complete(&preset, CENTIMETER, error) ||
        (settings->plot && !save_plot(settings, &preset, error))) {
        return SPI_EXIT_FAILURE;
    }
    comparison rates = compare(settings, preset);
    if (settings->json) {
        print_json(terminal, &rates);
    } else {
        print_table(terminal, settings, &rates);
    }
    return SPI_EXIT_SUCCESS;
}

static const spi_option_word GAITS[] = {{"walk", 1}, {"run", 2}, {"sprint", 3}, {NULL}};

static const spi_option OPTIONS[] = {
    {"--speed", "V", SPI_OPTION_NUMBER, .offset = offsetof(rate_settings, speed), .required = true,
     .low = 0, .high = 1e6, .help = "the speed over the ground, in cm/s"},
    {"--gait", "G", SPI_OPTION_NUMBER, .offset = offsetof(rate_settings, gait), .low = 1, .high = 3,
     .words = GAITS, .fallback = "walk", .help = "walk (1), run (2), sprint (3) or a blend"},
    {"--scale", "S", SPI_OPTION_NUMBER, .offset = offsetof(rate_settings, scale), .low = 0.001,
     .high = 1000, .fallback = "1", .help = "the character's scale"},
    {"--crouch", "C", SPI_OPTION_NUMBER, .offset = offsetof(rate_settings, crouch), .low = 0,
     .high = 1, .fallback = "0", .help = "from standing to crouched"},
    {"--plot", "FILE.svg", SPI_OPTION_TEXT, .offset = offsetof(rate_settings, plot),
     .help = "also draw both rates across scales, as a picture"},
    {"--json", .offset = offsetof(rate_settings, json), .help = "print one JSON object"},
};

static const spi_example EXAMPLES[] = {
    {"--speed 150 --gait walk --scale 10", "A giant keeps pace with a walking human."},
    {"--speed 600 --gait 3 --scale 0.25", "A tiny character sprints, and no rate can keep up."},
    {"--speed 150 --scale 10 --plot rate.svg", "See at which scales the two part."},
};

const spi_cli_command spi_rate_command = {
    .name = "rate",
    .summary = "put stock ALS beside the corrected play rate",
    .description = "Works out the play rate and stride blend of a scaled character twice: as stock "
                   "ALS does, and corrected for the scale. It uses ALS's own speeds and stride "
                   "curves, and needs no server.",
    .options = OPTIONS,
    .option_count = SPI_COUNT(OPTIONS),
    .examples = EXAMPLES,
    .example_count = SPI_COUNT(EXAMPLES),
    .settings_size = sizeof(rate_settings),
    .run = run_rate,
};
