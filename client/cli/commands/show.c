/* `sixphase show`: one session as it is now. */
#include <inttypes.h>

#include "client/cli/commands/commands.h"
#include "client/cli/shell/grid.h"
#include "client/cli/shell/terminal.h"
#include "client/cli/tools/format.h"
#include "client/cli/tools/lookup.h"
#include "sixphase/v1/inspector.pb-c.h"

enum {
    LABEL_WIDTH = 14,
    COMPONENT_SIZE = 10,
};

static const spi_grid_column REGION_COLUMNS[] = {
    {"Region"},  {"Stage"},   {"Cycle", true}, {"Stroke", true}, {"Heights/s", true},
    {"x", true}, {"y", true}, {"z", true},     {"Action"},
};

static const spi_grid_column BONE_COLUMNS[] = {
    {"Required bone"}, {"x", true}, {"y", true}, {"z", true}};

static void print_fact(spi_terminal *terminal, const char *label, const char *text) {
    spi_print_name(terminal, SPI_STYLE_BOLD, label, LABEL_WIDTH);
    spi_print_wrapped(terminal, LABEL_WIDTH, text);
}

static void print_warnings(spi_terminal *terminal, const Sixphase__V1__Session *session) {
    for (size_t i = 0; i < session->n_warnings; i++) {
        const Sixphase__V1__Warning *warning = session->warnings[i];
        spi_print_styled(terminal, SPI_STYLE_ALERT, "Warning: %s",
                         spi_format_warning(warning->code).text);
        spi_print(terminal, "\n  ");
        spi_print_wrapped(terminal, 2, warning->message);
    }
    if (session->n_warnings == 0) {
        spi_print(terminal, "No warnings.\n");
    }
}

static void print_setup(spi_terminal *terminal, const Sixphase__V1__Session *session) {
    spi_string profile = {""};
    spi_string_append(&profile, "%s: %g units tall at %g m a unit, %s up", session->profile,
                      (double)session->height, (double)session->meters_per_unit,
                      spi_format_enum(&sixphase__v1__axis__descriptor, (int)session->up_axis).text);
    print_fact(terminal, "Profile", profile.text);
    print_fact(terminal, "Pose source", session->pose_source_bound ? "bound" : "not bound");
    if (session->preview) {
        print_fact(terminal, "Preview", "snapshots wait for Advance");
    }
}

static void print_counters(spi_terminal *terminal, const Sixphase__V1__SessionCounters *counters) {
    spi_string words = {""};
    spi_string_append(
        &words,
        "snapshots %" PRIu64 ", analyses %" PRIu64 ", boundaries %" PRIu64 ", responses %" PRIu64
        ", cycles %" PRIu64 ", play rates %" PRIu64 ", refusals %" PRIu64,
        counters->snapshots, counters->analyses, counters->boundaries, counters->responses,
        counters->cycles, counters->play_rates, counters->refusals);
    print_fact(terminal, "Counters", words.text);
}

static void print_pose(spi_terminal *terminal, const Sixphase__V1__Snapshot *pose) {
    spi_string words = {""};
    if (pose) {
        spi_string_append(&words, "at %.3f s", pose->time);
    }
    print_fact(terminal, "Last pose", pose ? words.text : "none");
    if (pose && pose->n_component == COMPONENT_SIZE) {
        const double *c = pose->component;
        words = (spi_string){""};
        spi_string_append(&words, "at (%g %g %g), rotation (%.3g %.3g %.3g %.3g), scale (%g %g %g)",
                          c[0], c[1], c[2], c[3], c[4], c[5], c[6], c[7], c[8], c[9]);
        print_fact(terminal, "Component", words.text);
    }
}

static void print_rate(spi_terminal *terminal, const Sixphase__V1__Session *session) {
    const Sixphase__V1__Locomotion *asked = session->last_locomotion;
    if (asked) {
        spi_string words = {""};
        spi_string_append(&words, "speed %g, gait %g, crouch %g", (double)asked->speed,
                          (double)asked->gait, (double)asked->crouch);
        if (asked->scale != 0) {
            spi_string_append_item(&words, "scale %g", (double)asked->scale);
        }
        print_fact(terminal, "Locomotion", words.text);
    }
    const Sixphase__V1__PlayRate *rate = session->last_play_rate;
    if (!rate) {
        print_fact(terminal, "Play rate", "never asked for");
        return;
    }
    spi_string words = spi_format_play_rate(rate);
    spi_string_append_item(&words, "stock ALS %.2f", (double)rate->als_rate);
    print_fact(terminal, "Play rate", words.text);
}

static void print_feet(spi_terminal *terminal, const Sixphase__V1__Session *session) {
    spi_string words = {""};
    for (size_t i = 0; i < session->n_feet; i++) {
        const Sixphase__V1__FootState *foot = session->feet[i];
        const char *stance = foot->down ? "down" : "up";
        spi_string_append_item(&words, "%s %s", foot->name, foot->planted ? "planted" : stance);
        if (foot->n_offset == 3) {
            spi_string_append(&words, " at offset (%.2f %.2f %.2f)", (double)foot->offset[0],
                              (double)foot->offset[1], (double)foot->offset[2]);
        }
    }
    print_fact(terminal, "Feet", *words.text ? words.text : "none in its profile");
    if (session->last_play_rate) {
        words = spi_format_measurements(session->last_play_rate);
        print_fact(terminal, "", *words.text ? words.text : "nothing measured");
    }
}

static spi_string describe_window(const Sixphase__V1__Window *window) {
    spi_string words = spi_format_action(window->context, window->montage);
    spi_string_append_item(&words, "%s, %.2f s in at rate %g",
                           window->explicit_action ? "explicit" : "a montage",
                           (double)window->position, (double)window->play_rate);
    if (window->loop_length > 0) {
        spi_string_append_item(&words, "loops every %g s", (double)window->loop_length);
    } else if (window->hold_open) {
        spi_string_append_item(&words, "held open");
    }
    spi_string_append_item(&words, "on");
    for (size_t i = 0; i < window->n_regions; i++) {
        spi_string_append(&words, "%s %s", i > 0 ? "," : "", window->regions[i]);
    }
    spi_string_append(&words, "%s", window->n_regions == 0 ? " no region" : "");
    return words;
}

static spi_string describe_open_hit(const Sixphase__V1__OpenHit *open) {
    spi_string words = spi_format_action(open->context, open->montage);
    spi_string_append_item(&words, "hit %" PRIu32, open->number);
    if (open->hit) {
        spi_string_append(&words, " by %s, from %.3f to %.3f s in", open->hit->region,
                          (double)open->hit->open, (double)open->hit->close);
    }
    return words;
}

static void print_open_hits(spi_terminal *terminal, const Sixphase__V1__Session *session) {
    for (size_t i = 0; i < session->n_open_hits; i++) {
        print_fact(terminal, i == 0 ? "Hits" : "", describe_open_hit(session->open_hits[i]).text);
    }
    if (session->n_open_hits == 0) {
        print_fact(terminal, "Hits", "none open");
    }
}

static void print_actions(spi_terminal *terminal, const Sixphase__V1__Session *session) {
    for (size_t i = 0; i < session->n_windows; i++) {
        print_fact(terminal, i == 0 ? "Windows" : "", describe_window(session->windows[i]).text);
    }
    if (session->n_windows == 0) {
        print_fact(terminal, "Windows", "none open");
    }
    for (size_t i = 0; i < session->n_queued_boundaries; i++) {
        print_fact(terminal, i == 0 ? "Queued" : "",
                   spi_format_boundary(session->queued_boundaries[i]).text);
    }
    if (session->n_queued_boundaries == 0) {
        print_fact(terminal, "Queued", "no boundaries");
    }
}

/* Three cells, which are empty unless the array holds that point. */
static void add_point(spi_grid *grid, const float *numbers, size_t count, size_t point) {
    for (size_t i = 3 * point; i < 3 * point + 3; i++) {
        if (i < count) {
            spi_grid_add(grid, SPI_STYLE_PLAIN, "%.2f", (double)numbers[i]);
        } else {
            spi_grid_add(grid, SPI_STYLE_PLAIN, "%s", "");
        }
    }
}

static void print_and_free(spi_terminal *terminal, spi_grid *grid, const char *if_empty) {
    spi_print(terminal, "\n");
    if (grid->cell_count > 0 || grid->out_of_memory) {
        spi_grid_print(grid, terminal);
    } else {
        spi_print(terminal, "%s\n", if_empty);
    }
    spi_grid_free(grid);
}

static void print_regions(spi_terminal *terminal, const Sixphase__V1__Session *session) {
    spi_grid grid = {REGION_COLUMNS, SPI_COUNT(REGION_COLUMNS)};
    for (size_t i = 0; i < session->n_regions; i++) {
        const Sixphase__V1__RegionState *region = session->regions[i];
        bool rests = region->stage == SIXPHASE__V1__STAGE__STAGE_UNSPECIFIED;
        spi_grid_add(&grid, SPI_STYLE_PLAIN, "%s", region->name);
        spi_grid_add(&grid, rests ? SPI_STYLE_FAINT : SPI_STYLE_GREEN, "%s",
                     spi_format_stage(region->stage).text);
        spi_grid_add(&grid, SPI_STYLE_PLAIN, "%" PRIu32, region->cycle);
        spi_grid_add(&grid, SPI_STYLE_PLAIN, "%" PRIu32, region->stroke);
        spi_grid_add(&grid, SPI_STYLE_PLAIN, "%.2f", (double)region->strength);
        add_point(&grid, region->position, region->n_position, 0);
        spi_grid_add(&grid, SPI_STYLE_PLAIN, "%s",
                     spi_format_action(region->context, region->montage).text);
    }
    print_and_free(terminal, &grid, "Its profile has no regions.");
}

static void print_bones(spi_terminal *terminal, const Sixphase__V1__Session *session) {
    const Sixphase__V1__Snapshot *pose = session->last_pose;
    spi_grid grid = {BONE_COLUMNS, SPI_COUNT(BONE_COLUMNS)};
    for (size_t i = 0; i < session->n_required_bones; i++) {
        spi_grid_add(&grid, SPI_STYLE_PLAIN, "%s", session->required_bones[i]);
        add_point(&grid, pose ? pose->positions : NULL, pose ? pose->n_positions : 0, i);
    }
    print_and_free(terminal, &grid, "No bone is required.");
}

static void print_report(spi_terminal *terminal, const Sixphase__V1__Session *session) {
    spi_print_name(terminal, SPI_STYLE_BOLD, spi_format_session(session).text, 0);
    spi_print(terminal, "\n\n");
    print_warnings(terminal, session);
    spi_print(terminal, "\n");
    if (session->last_refusal) {
        print_fact(terminal, "Last refusal", spi_format_refusal(session->last_refusal).text);
    }
    if (session->recording) {
        print_fact(terminal, "Recording", spi_format_recording(session->recording).text);
    }
    print_setup(terminal, session);
    if (session->counters) {
        print_counters(terminal, session->counters);
    }
    print_pose(terminal, session->last_pose);
    print_rate(terminal, session);
    print_feet(terminal, session);
    print_open_hits(terminal, session);
    print_actions(terminal, session);
    print_regions(terminal, session);
    print_bones(terminal, session);
}

static spi_exit run_show(const void *given, spi_terminal *terminal, spi_error *error) {
    const spi_session_settings *settings = given;
    spi_remote remote = settings->remote;
    spi_exit opened = spi_remote_open(&remote, SPI_REMOTE_FOR_TOOL, error);
    if (opened != SPI_EXIT_SUCCESS) {
        return opened;
    }
    spi_inspector inspector = {.remote = &remote, .world = settings->world};
    Sixphase__V1__Session *session =
        spi_look_up_session(&inspector, settings->world, settings->character, error);
    spi_inspector_close(&inspector);
    spi_remote_close(&remote);
    if (!session) {
        return SPI_EXIT_FAILURE;
    }
    if (settings->json) {
        spi_print_message(terminal, &session->base);
        spi_print(terminal, "\n");
    } else {
        print_report(terminal, session);
    }
    sixphase__v1__session__free_unpacked(session, NULL);
    return SPI_EXIT_SUCCESS;
}

static const spi_option OPTIONS[] = {
    SPI_SESSION_OPTIONS,
    {"--json", .offset = offsetof(spi_session_settings, json),
     .help = "print the Session as one line of protobuf JSON"},
};

static const spi_example EXAMPLES[] = {
    {"arena 7", "Find out why character 7 of world arena does not fire."},
    {"Knight", "Show the character of that name, in whichever world it is."},
};

const spi_cli_command spi_show_command = {
    .name = "show",
    .summary = "show one session, and what is wrong with it",
    .description = "Shows a character's session on a running server: first its warnings, each with "
                   "what to do, then its last refusal, recording, counters, play rate, feet, open "
                   "hits and windows, "
                   "queued boundaries, regions and last pose.",
    .options = OPTIONS,
    .option_count = SPI_COUNT(OPTIONS),
    .examples = EXAMPLES,
    .example_count = SPI_COUNT(EXAMPLES),
    .settings_size = sizeof(spi_session_settings),
    .run = run_show,
};
