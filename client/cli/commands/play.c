/* `sixphase play`: streams a clip as a game would, and shows what Sixphase made of it. */
#include "base/memory.h"
#include "base/system/interrupt.h"
#include "client/cli/commands/commands.h"
#include "client/cli/play/playback.h"
#include "client/cli/play/result.h"
#include "client/cli/plot/output_file.h"
#include "client/cli/plot/run_plot.h"
#include "client/cli/run/timeline.h"
#include "client/cli/slide/report.h"
#include "client/cli/steer/steer.h"
#include "client/cli/tools/remote.h"

static const double CENTIMETER = 0.01;
static const double REDRAW_HERTZ = 20;

typedef struct play_settings {
    spi_clip_setup_source source;
    spi_move_names moves;
    spi_remote remote;
    const char *plot;
    double hertz;
    double scale; /* 0 if not given */
    double speed; /* cm/s; 0 if not given */
    long repeat;  /* 0 if not given */
    long seed;    /* 0 if not given */
    bool demo;
    bool steer;
    bool fast;
    bool json;
} play_settings;

/* What is on the screen. */
typedef struct play_view {
    const play_settings *settings;
    const spi_performance *performance;
    spi_terminal *terminal;
    bool has_heading;
    int live_lines;
    double next_redraw; /* in the clip's time */
} play_view;

typedef struct clip_facts {
    char text[160];
} clip_facts;

static double scale_of(const play_settings *settings) {
    return settings->scale > 0 ? settings->scale : 1;
}

static clip_facts facts_of(const play_view *view) {
    const spi_performance *performance = view->performance;
    double scale = scale_of(view->settings);
    char scaled[32] = "";
    if (scale != 1) {
        (void)snprintf(scaled, sizeof scaled, " at scale %g", scale);
    }
    char repeated[32] = "";
    if (view->settings->repeat > 1) {
        (void)snprintf(repeated, sizeof repeated, "%ld plays of ", view->settings->repeat);
    }
    clip_facts facts;
    (void)snprintf(
        facts.text, sizeof facts.text, "%s%.1f s at %g Hz, %.2f m tall%s, %c up", repeated,
        performance->last_time - performance->first_time, view->settings->hertz,
        performance->height * performance->meters_per_unit * scale, scaled, "XYZ"[performance->up]);
    return facts;
}

static void print_heading(const play_view *view) {
    clip_facts facts = facts_of(view);
    spi_print_name(view->terminal, SPI_STYLE_BOLD, view->performance->clip->name, 0);
    spi_print(view->terminal, ": %s\n\n", facts.text);
}

static bool save_plot(const play_view *view, const spi_run *run, spi_error *error) {
    clip_facts facts = facts_of(view);
    spi_run_plot plot = {
        .run = run, .title = view->performance->clip->name, .subtitle = facts.text};
    return spi_run_plot_save(&plot, view->settings->plot, error);
}

static bool watch(void *user, const spi_run *run) {
    play_view *view = user;
    if (!view->settings->json && !view->has_heading) {
        print_heading(view);
        view->has_heading = true;
    }
    if (!view->settings->json && !view->settings->fast && run->last_time >= view->next_redraw) {
        spi_terminal_erase(view->terminal, view->live_lines);
        view->live_lines = spi_print_live_timeline(view->terminal, run);
        view->next_redraw = run->last_time + 1 / REDRAW_HERTZ;
    }
    return spi_terminal_flush(view->terminal) && !spi_interrupted();
}

static bool play_timeline(const play_settings *settings, const spi_clip_setup *setup,
                          spi_terminal *terminal, spi_error *error) {
    play_view view = {
        .settings = settings, .performance = &setup->performance, .terminal = terminal};
    spi_playback playback = {.remote = &settings->remote,
                             .fast = settings->fast,
                             .json = settings->json ? terminal : NULL,
                             .watch = watch,
                             .user = &view};
    spi_schedule schedule;
    if (!spi_schedule_make(&schedule, setup, settings->hertz, (size_t)settings->repeat, error)) {
        return false;
    }
    spi_character character = {setup, &schedule, .id = 1, .scale = scale_of(settings)};
    spi_run run;
    bool played = spi_playback_run(&playback, &character, &run, error);
    if (played && !settings->json) {
        spi_terminal_erase(terminal, view.live_lines);
        spi_print_result(terminal, &character, &run);
    }
    played = played && (!settings->plot || save_plot(&view, &run, error));
    spi_run_free(&run);
    return played;
}

static bool compare_slides(const play_settings *settings, const spi_gait *gait,
                           spi_terminal *terminal, spi_error *error) {
    double given = settings->speed * CENTIMETER / gait->profile->meters_per_unit;
    spi_comparison comparison = {.gait = gait,
                                 .remote = &settings->remote,
                                 .scale = scale_of(settings),
                                 .speed = given > 0 ? given : gait->speed,
                                 .hertz = settings->hertz};
    spi_comparison_result results[SPI_METHOD_COUNT];
    if (!spi_comparison_run(&comparison, results, error)) {
        return false;
    }
    if (!spi_interrupted()) {
        spi_print_comparison(terminal, &comparison, results);
    }
    return true;
}

static bool play_gait(const play_settings *settings, const spi_clip_setup *setup,
                      spi_terminal *terminal, spi_error *error) {
    bool compares = settings->scale > 0 || settings->speed > 0;
    if (settings->json || spi_interrupted() || !spi_terminal_flush(terminal)) {
        return true;
    }
    spi_legs legs = spi_legs_find(setup->profile, &setup->performance.clip->skeleton);
    spi_gait gait;
    bool played = spi_gait_find(&gait, &legs, &setup->performance, error);
    if (played && compares && gait.speed > 0) {
        played = compare_slides(settings, &gait, terminal, error);
    } else if (played && compares) {
        spi_print(terminal, "The clip has no steady strides, so there is no slide to compare.\n");
    } else if (played && gait.speed > 0 && !setup->performance.travels) {
        spi_print(terminal, "Its strides would cover %.2f m/s; --scale 1 sets it walking.\n",
                  gait.speed * setup->profile->meters_per_unit);
    }
    spi_gait_free(&gait);
    return played;
}

static bool play_setup(const play_settings *settings, const spi_clip_setup *setup,
                       spi_terminal *terminal, spi_error *error) {
    spi_catch_interrupts();
    return play_timeline(settings, setup, terminal, error) &&
           play_gait(settings, setup, terminal, error);
}

static bool check_steering(const play_settings *settings, spi_error *error) {
    const spi_move_names *moves = &settings->moves;
    if (!settings->steer) {
        return !(moves->idle || moves->walk || moves->run || settings->seed) ||
               spi_fail(error, "--idle, --walk, --run and --seed are for steering; add --steer");
    }
    if (settings->source.clip) {
        return spi_fail(error, "--steer plays several clips; name them with --idle, --walk and "
                               "--run instead of --clip");
    }
    return !(settings->json || settings->repeat || settings->speed > 0 ||
             settings->remote.address) ||
           spi_fail(error, "--steer runs a game of its own in this process; leave out --json, "
                           "--repeat, --speed and --server");
}

static bool check_settings(const play_settings *settings, spi_error *error) {
    const spi_clip_setup_source *source = &settings->source;
    if (settings->demo == (source->file != NULL)) {
        return spi_fail(error, "give a FILE to play or --demo%s",
                        settings->demo ? ", not both" : "");
    }
    if (settings->json && settings->speed > 0) {
        return spi_fail(error, "--speed is for the table of slides, which --json does not print");
    }
    if (spi_output_file_would_replace(settings->plot, source->file)) {
        return spi_fail(error, "--plot would overwrite the clip %s; give another file",
                        source->file);
    }
    if (spi_output_file_would_replace(settings->plot, source->profile)) {
        return spi_fail(error, "--plot would overwrite the profile %s; give another file",
                        source->profile);
    }
    return check_steering(settings, error) && spi_clip_setup_source_check(source, error);
}

static bool steer(const play_settings *settings, spi_terminal *terminal, spi_error *error) {
    spi_steer_request request = {.file = settings->source.file,
                                 .profile = settings->source.profile,
                                 .moves = settings->moves,
                                 .scale = settings->scale,
                                 .hertz = settings->hertz,
                                 .seed = settings->seed ? (uint64_t)settings->seed : 1,
                                 .plot = settings->plot};
    return spi_steer(&request, terminal, error);
}

static spi_exit run_play(const void *given, spi_terminal *terminal, spi_error *error) {
    const play_settings *settings = given;
    if (!check_settings(settings, error)) {
        return SPI_EXIT_MISUSE;
    }
    if (settings->plot && !spi_output_file_check(settings->plot, error)) {
        return SPI_EXIT_FAILURE;
    }
    if (settings->steer) {
        return steer(settings, terminal, error) ? SPI_EXIT_SUCCESS : SPI_EXIT_FAILURE;
    }
    play_settings ready = *settings;
    ready.source.plant_feet = settings->demo;
    spi_exit opened = spi_remote_open(&ready.remote, SPI_REMOTE_FOR_GAME, error);
    if (opened != SPI_EXIT_SUCCESS) {
        return opened;
    }
    spi_clip_setup setup;
    bool played = spi_clip_setup_open(&setup, &ready.source, error) &&
                  play_setup(&ready, &setup, terminal, error);
    spi_clip_setup_close(&setup);
    spi_remote_close(&ready.remote);
    return played ? SPI_EXIT_SUCCESS : SPI_EXIT_FAILURE;
}

static const spi_option OPTIONS[] = {
    {NULL, "FILE", SPI_OPTION_TEXT, .offset = offsetof(play_settings, source.file),
     .help = "a BVH, glTF, GLB or FBX file"},
    {"--demo", .offset = offsetof(play_settings, demo),
     .help = "play a generated walk and punches instead"},
    SPI_CLIP_SETUP_OPTIONS(play_settings, source),
    SPI_GAME_REMOTE_OPTIONS(play_settings, remote, "it plays in this process"),
    {"--fast", .offset = offsetof(play_settings, fast),
     .help = "do not wait for the clock; the result is the same"},
    {"--hertz", "N", SPI_OPTION_NUMBER, .offset = offsetof(play_settings, hertz), .low = 5,
     .high = 1000, .fallback = "60", .help = "the game's ticks a second"},
    {"--repeat", "N", SPI_OPTION_INTEGER, .offset = offsetof(play_settings, repeat), .low = 1,
     .high = SPI_MAX_PLAYS,
     .help = "play the clip N times as a montage, so that the later plays have hit windows and "
             "forecasts"},
    {"--scale", "S", SPI_OPTION_NUMBER, .offset = offsetof(play_settings, scale), .low = 0.001,
     .high = 1000,
     .help = "play at this scale, and then compare how the feet slide under stock ALS, the "
             "published fix and the measured rate"},
    {"--speed", "V", SPI_OPTION_NUMBER, .offset = offsetof(play_settings, speed), .low = 0.01,
     .high = 1e6,
     .help = "the game's speed in that comparison, in cm/s; without it, the clip's own at scale 1"},
    {"--steer", .offset = offsetof(play_settings, steer),
     .help = "instead, steer the character as a player would, and compare how its feet slide"},
    {"--idle", "NAME", SPI_OPTION_TEXT, .offset = offsetof(play_settings, moves.idle),
     .help = "the clip in whose first pose it stands when steered; without it, found by name"},
    {"--walk", "NAME", SPI_OPTION_TEXT, .offset = offsetof(play_settings, moves.walk),
     .help = "the clip of its walk; without it, found by name"},
    {"--run", "NAME", SPI_OPTION_TEXT, .offset = offsetof(play_settings, moves.run),
     .help = "the clip of its run; without it, found by name if there is one"},
    {"--seed", "N", SPI_OPTION_INTEGER, .offset = offsetof(play_settings, seed), .low = 1,
     .high = 1e9, .help = "which way it is steered; without it, 1"},
    {"--plot", "FILE.svg", SPI_OPTION_TEXT, .offset = offsetof(play_settings, plot),
     .help = "also draw the timeline as a picture, or with --steer the footprints"},
    {"--json", .offset = offsetof(play_settings, json),
     .help = "print each TickReply as one line of protobuf JSON"},
};

static const spi_example EXAMPLES[] = {
    {"--demo", "Watch the footsteps of a walk, and the hit windows of three punches."},
    {"--demo --fast --scale 10", "See how a giant's feet slide under each rate."},
    {"knight.glb --steer --plot feet.svg", "See how its feet slide in a game, and planted."},
    {"knight.glb --clip Running_A", "Play one clip of many."},
    {"knight.glb --clip Chop --profile knight.json", "See the hit windows that a profile pins."},
    {"sword.bvh --fast --hertz 30", "See at once what a 30 Hz game would hear of a clip."},
    {"sword.bvh --fast --plot sword.svg", "Draw its feet, and each region's speed and stages."},
    {"sword.bvh --fast --repeat 3", "See the hit windows that its first play teaches."},
    {"sword.bvh --server 127.0.0.1:7466 --json", "Print a running server's replies."},
};

const spi_cli_command spi_play_command = {
    .name = "play",
    .summary = "stream a clip, and show its hit windows, feet and stages",
    .description =
        "Streams a clip through the SDK in real time, as a game would, and shows its hit "
        "windows and footfalls. Below them are each region's stages, the forecasts, "
        "and the play rate that an ALS character would need at the clip's speed. It "
        "finds the rig, the height and the up axis by itself. Ctrl-C stops it, and "
        "shows what has played.",
    .options = OPTIONS,
    .option_count = SPI_COUNT(OPTIONS),
    .examples = EXAMPLES,
    .example_count = SPI_COUNT(EXAMPLES),
    .settings_size = sizeof(play_settings),
    .run = run_play,
};
