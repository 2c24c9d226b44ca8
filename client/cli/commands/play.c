/* `sixphase play`: streams a clip as a game would, and shows what the server made of it. */
#include <stdlib.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "client/cli/commands/commands.h"
#include "client/cli/play/playback.h"
#include "client/cli/play/private_server.h"
#include "client/cli/plot/output_file.h"
#include "client/cli/plot/run_plot.h"
#include "client/cli/run/summary.h"
#include "client/cli/run/timeline.h"
#include "client/cli/shell/interrupt.h"
#include "client/cli/tools/remote.h"
#include "client/clips/clip_file.h"
#include "client/clips/demo_motion.h"

static const double PATIENCE = 5; /* seconds */
static const double REDRAW_HERTZ = 20;

typedef struct play_settings {
    const char *file;
    spi_remote remote;
    const char *plot;
    double hertz;
    double scale;
    bool demo;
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

static clip_facts facts_of(const play_view *view) {
    const spi_performance *performance = view->performance;
    double scale = view->settings->scale;
    char scaled[32] = "";
    if (scale != 1) {
        (void)snprintf(scaled, sizeof scaled, " at scale %g", scale);
    }
    clip_facts facts;
    (void)snprintf(facts.text, sizeof facts.text, "%.1f s at %g Hz, %.2f m tall%s, %c up",
                   performance->last_time - performance->first_time, view->settings->hertz,
                   performance->height * performance->meters_per_unit * scale, scaled,
                   "XYZ"[performance->up]);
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

static void print_result(spi_terminal *terminal, const spi_run *run) {
    spi_print_timeline(terminal, run);
    spi_print(terminal, "\n");
    spi_print_strongest(terminal, run);
    spi_print(terminal, "\n");
    spi_print_rate_summary(terminal, run);
    if (spi_interrupted()) {
        spi_print(terminal, "Stopped at %.1f s.\n", run->last_time);
    }
}

static bool names_a_server(const spi_remote *remote) {
    const char *variable = getenv("SIXPHASE_SERVER");
    return remote->address || (variable && *variable);
}

static bool play_actor(const play_settings *settings, spi_actor *actor, spi_terminal *terminal,
                       spi_error *error) {
    spi_private_server server = {0};
    spi_remote remote = settings->remote;
    if (!names_a_server(&remote)) {
        if (!spi_private_server_start(&server, error)) {
            return false;
        }
        remote = (spi_remote){.address = server.address};
    }
    spi_catch_interrupts();
    play_view view = {
        .settings = settings, .performance = actor->performance, .terminal = terminal};
    spi_playback playback = {.remote = &remote,
                             .hertz = settings->hertz,
                             .fast = settings->fast,
                             .patience = PATIENCE,
                             .json = settings->json ? terminal : NULL,
                             .watch = watch,
                             .user = &view};
    spi_run run;
    bool played = spi_play(&playback, actor, &run, error);
    spi_private_server_stop(&server);
    if (played && !settings->json) {
        spi_terminal_erase(terminal, view.live_lines);
        print_result(terminal, &run);
    }
    played = played && (!settings->plot || save_plot(&view, &run, error));
    spi_run_free(&run);
    return played;
}

static bool play_clip(const play_settings *settings, const spi_clip *clip, spi_actor actor,
                      spi_terminal *terminal, spi_error *error) {
    spi_performance performance;
    if (!spi_performance_open(&performance, clip, error)) {
        spi_error_locate(error, "%s", settings->file ? settings->file : clip->name);
        return false;
    }
    actor.performance = &performance;
    actor.character = 1;
    actor.scale = settings->scale;
    bool played = play_actor(settings, &actor, terminal, error);
    spi_performance_close(&performance);
    return played;
}

static bool play_demo(const play_settings *settings, spi_terminal *terminal, spi_error *error) {
    spi_run_action actions[SPI_DEMO_PUNCH_COUNT];
    for (size_t i = 0; i < SPI_DEMO_PUNCH_COUNT; i++) {
        const spi_demo_punch *punch = &spi_demo_punches[i];
        actions[i] = (spi_run_action){.context = punch->name,
                                      .region = punch->left ? "left_arm" : "right_arm",
                                      .start = punch->start,
                                      .end = punch->end};
    }
    spi_actor actor = {.actions = actions, .action_count = SPI_DEMO_PUNCH_COUNT};
    spi_clip clip = {0};
    bool played =
        spi_demo_motion(&clip, error) && play_clip(settings, &clip, actor, terminal, error);
    spi_clip_free(&clip);
    return played;
}

static bool play_file(const play_settings *settings, spi_terminal *terminal, spi_error *error) {
    spi_clip_file file = {0};
    bool played = spi_clip_file_load(settings->file, &file, error) &&
                  play_clip(settings, &file.clips[0], (spi_actor){0}, terminal, error);
    spi_clip_file_free(&file);
    return played;
}

static bool same_file(const char *path, const char *other_path) {
    struct stat file;
    struct stat other;
    return stat(path, &file) == 0 && stat(other_path, &other) == 0 && file.st_dev == other.st_dev &&
           file.st_ino == other.st_ino;
}

static spi_exit run_play(const void *given, spi_terminal *terminal, spi_error *error) {
    const play_settings *settings = given;
    if (settings->demo == (settings->file != NULL)) {
        spi_fail(error, "give a FILE to play or --demo%s", settings->demo ? ", not both" : "");
        return SPI_EXIT_MISUSE;
    }
    if (!spi_remote_check(&settings->remote, error)) {
        return SPI_EXIT_MISUSE;
    }
    if (settings->plot && settings->file && same_file(settings->plot, settings->file)) {
        spi_fail(error, "--plot would overwrite the clip %s; give another file", settings->file);
        return SPI_EXIT_MISUSE;
    }
    if (settings->plot && !spi_output_file_check(settings->plot, error)) {
        return SPI_EXIT_FAILURE;
    }
    bool played = settings->demo ? play_demo(settings, terminal, error)
                                 : play_file(settings, terminal, error);
    return played ? SPI_EXIT_SUCCESS : SPI_EXIT_FAILURE;
}

static const spi_option OPTIONS[] = {
    {NULL, "FILE", SPI_OPTION_TEXT, .offset = offsetof(play_settings, file),
     .help = "a BVH file of a humanoid"},
    {"--demo", .offset = offsetof(play_settings, demo),
     .help = "play a generated walk and punches instead"},
    SPI_REMOTE_OPTIONS(play_settings, remote),
    {"--fast", .offset = offsetof(play_settings, fast),
     .help = "go as fast as the server answers, with the same result"},
    {"--hertz", "N", SPI_OPTION_NUMBER, .offset = offsetof(play_settings, hertz), .low = 5,
     .high = 1000, .fallback = "60", .help = "the game's ticks a second"},
    {"--scale", "S", SPI_OPTION_NUMBER, .offset = offsetof(play_settings, scale), .low = 0.001,
     .high = 1000, .fallback = "1",
     .help = "the component's scale: the character is S times as large and travels S times as "
             "far, so speeds grow and stages stay the same"},
    {"--plot", "FILE.svg", SPI_OPTION_TEXT, .offset = offsetof(play_settings, plot),
     .help = "also draw the timeline as a picture"},
    {"--json", .offset = offsetof(play_settings, json),
     .help = "print each TickReply as one line of protobuf JSON"},
};

static const spi_example EXAMPLES[] = {
    {"--demo", "Watch a walk and three punches."},
    {"sword.bvh --fast --hertz 30", "See at once what a 30 Hz game would hear of a clip."},
    {"sword.bvh --fast --plot sword.svg", "Draw each region's speed and stages."},
    {"sword.bvh --server 127.0.0.1:7466 --json", "Print a running server's replies."},
};

const spi_cli_command spi_play_command = {
    .name = "play",
    .summary = "stream a clip as a game would, and show its stages",
    .description = "Streams a clip to a server in real time, as a game would, and shows each "
                   "region's stages, the strongest strokes and the play rate that an ALS character "
                   "would need at the clip's speed. It finds the rig, the height and the up axis "
                   "by itself. Ctrl-C stops it, and shows what has played. Unless --server or "
                   "SIXPHASE_SERVER names a server, it uses no default address, but runs a private "
                   "sixphased for as long as the clip.",
    .options = OPTIONS,
    .option_count = SPI_COUNT(OPTIONS),
    .examples = EXAMPLES,
    .example_count = SPI_COUNT(EXAMPLES),
    .settings_size = sizeof(play_settings),
    .run = run_play,
};
