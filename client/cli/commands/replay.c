/* `sixphase replay`: feeds a recording to a server, and reports the first difference. */
#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>
#include <time.h>

#include "client/cli/commands/commands.h"
#include "client/cli/replay/replay.h"
#include "client/cli/shell/terminal.h"
#include "client/cli/tools/format.h"
#include "client/cli/tools/private_server.h"
#include "core/model/event.h"
#include "proto/json/number.h"

typedef struct replay_settings {
    const char *file;
    spi_remote remote;
    bool json;
} replay_settings;

static const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

static void print_heading(spi_terminal *terminal, const spi_recording_header *header) {
    time_t start = (time_t)(header->start_ms / 1000);
    const struct tm *parts = gmtime(&start);
    char date[64] = "?";
    if (parts) {
        strftime(date, sizeof date, "%Y-%m-%d %H:%M:%S UTC", parts);
    }
    spi_print_name(terminal, SPI_STYLE_BOLD, header->world, 0);
    spi_print(terminal, ": recorded %s by sixphased ", date);
    spi_print_name(terminal, SPI_STYLE_PLAIN, header->server_version, 0);
    spi_print(terminal, "\n");
    if (header->analyzer_revision != SPI_ANALYZER_REVISION) {
        spi_print_styled(terminal, SPI_STYLE_YELLOW,
                         "Its analyzer was revision %" PRIu32 " and this release's is %d, so "
                         "differences need not be bugs.\n",
                         header->analyzer_revision, SPI_ANALYZER_REVISION);
    }
}

static void print_line(spi_terminal *terminal, const char *label, const char *text) {
    spi_print(terminal, "%s", label);
    spi_print_name(terminal, SPI_STYLE_PLAIN, text ? text : "none", 0);
    spi_print(terminal, "\n");
}

static void print_difference(spi_terminal *terminal, const spi_replay *replay) {
    const spi_difference *difference = &replay->difference;
    spi_print_styled(terminal, SPI_STYLE_ALERT, "\nFirst difference");
    spi_print(terminal, " at tick %" PRIu64, replay->first_different_tick);
    if (difference->has_time) {
        spi_print(terminal, ", time %.3f s", difference->time);
    }
    if (difference->has_character) {
        spi_print(terminal, ", character %" PRIu64, difference->character);
    }
    spi_print(terminal, ": %s\n", difference->field);
    print_line(terminal, "  recorded  ", difference->recorded.value);
    print_line(terminal, "  now       ", difference->now.value);
    if (difference->recorded.event || difference->now.event) {
        spi_print(terminal, "The whole event:\n");
        print_line(terminal, "  recorded  ", difference->recorded.event);
        print_line(terminal, "  now       ", difference->now.event);
    }
    spi_print(terminal, "\n");
}

/* Why the recording ended before its world did, or nothing. */
static const char *early_end(const spi_replay *replay) {
    const spi_recording_end *end = &replay->reader.end;
    return end->reason && end->reason != SPI_RECORDING_WORLD_ENDED ? end->cause : "";
}

static double recorded_seconds(const spi_replay *replay) {
    return (double)replay->reader.tick.elapsed_ms / 1000;
}

static void print_ending(spi_terminal *terminal, const spi_replay *replay) {
    if (replay->refusal.message[0]) {
        print_line(terminal, "The server refused the last of them: ", replay->refusal.message);
    }
    if (replay->cut_off) {
        spi_print(terminal,
                  "The recording is cut off at byte %" PRIu64
                  ", as when its world is live or its server crashed.\n",
                  replay->reader.offset);
    } else if (*early_end(replay)) {
        spi_print(terminal, "The recording stopped before its world did, after %s",
                  spi_format_minutes(recorded_seconds(replay)).text);
        print_line(terminal, ": ", early_end(replay));
    }
}

static void print_replay(spi_terminal *terminal, const spi_replay *replay,
                         const spi_error *failure) {
    print_heading(terminal, &replay->reader.header);
    if (replay->different_ticks > 0) {
        print_difference(terminal, replay);
        spi_print(terminal, "Replayed %" PRIu64 " tick%s: %" PRIu64 " differed.\n", replay->ticks,
                  plural(replay->ticks), replay->different_ticks);
    } else if (replay->ticks > 0) {
        spi_print(terminal, "Replayed %" PRIu64 " tick%s%s: ", replay->ticks, plural(replay->ticks),
                  failure ? " before failing" : "");
        spi_print_styled(terminal, SPI_STYLE_GREEN, "no difference.\n");
    }
    print_ending(terminal, replay);
}

/* `json` is a value, or NULL for null. */
static void print_member(spi_terminal *terminal, const char *name, const char *json) {
    spi_print(terminal, ",\"%s\":%s", name, json ? json : "null");
}

/* An empty text is null. */
static void print_text_member(spi_terminal *terminal, const char *name, const char *text) {
    json_t *string = *text ? json_string(text) : NULL;
    char *json = json_dumps(string, JSON_ENCODE_ANY | JSON_ENSURE_ASCII);
    print_member(terminal, name, json);
    free(json);
    json_decref(string);
}

static void print_difference_json(spi_terminal *terminal, const spi_replay *replay) {
    const spi_difference *difference = &replay->difference;
    char text[SPI_JSON_NUMBER_SIZE];
    spi_print(terminal, ",\"difference\":{\"tick\":%" PRIu64, replay->first_different_tick);
    print_member(terminal, "time",
                 difference->has_time ? spi_json_double(difference->time, text) : NULL);
    snprintf(text, sizeof text, "%" PRIu64, difference->character);
    print_text_member(terminal, "character", difference->has_character ? text : "");
    print_text_member(terminal, "field", difference->field);
    print_member(terminal, "recorded_event", difference->recorded.event);
    print_member(terminal, "now_event", difference->now.event);
    spi_print(terminal, "}");
}

/* One object on one line. */
static void print_replay_json(spi_terminal *terminal, const spi_replay *replay,
                              const spi_error *failure) {
    const spi_recording_header *header = &replay->reader.header;
    bool same = !failure && replay->different_ticks == 0;
    spi_print(terminal, "{\"same\":%s,\"ticks\":%" PRIu64 ",\"different_ticks\":%" PRIu64,
              same ? "true" : "false", replay->ticks, replay->different_ticks);
    print_text_member(terminal, "world", header->world);
    spi_print(terminal, ",\"recorded_revision\":%" PRIu32 ",\"revision\":%d",
              header->analyzer_revision, SPI_ANALYZER_REVISION);
    print_member(terminal, "cut_off", replay->cut_off ? "true" : "false");
    print_text_member(terminal, "error", failure ? failure->message : "");
    print_text_member(terminal, "ended_early", early_end(replay));
    spi_print(terminal, ",\"seconds\":%.3f", recorded_seconds(replay));
    if (replay->different_ticks > 0) {
        print_difference_json(terminal, replay);
    } else {
        print_member(terminal, "difference", NULL);
    }
    spi_print(terminal, "}\n");
}

static bool replay_and_report(const replay_settings *settings, spi_replay *replay,
                              spi_terminal *terminal, spi_error *error) {
    spi_private_server server = {0};
    const spi_remote private_remote = {.address = server.address};
    bool is_named = settings->remote.address != NULL;
    bool ran = (is_named || spi_private_server_start(&server, error)) &&
               spi_replay_run(replay, is_named ? &settings->remote : &private_remote, error);
    spi_private_server_stop(&server);
    if (settings->json) {
        print_replay_json(terminal, replay, ran ? NULL : error);
    } else {
        print_replay(terminal, replay, ran ? NULL : error);
    }
    if (ran && replay->different_ticks > 0) {
        return spi_fail(error, "the replies differ, first at tick %" PRIu64,
                        replay->first_different_tick);
    }
    return ran;
}

static spi_exit run_replay(const void *given, spi_terminal *terminal, spi_error *error) {
    replay_settings settings = *(const replay_settings *)given;
    spi_exit opened = spi_remote_open(&settings.remote, SPI_REMOTE_FOR_REPLAY, error);
    if (opened != SPI_EXIT_SUCCESS) {
        return opened;
    }
    spi_replay replay = {0};
    bool same = spi_replay_open(&replay, settings.file, error) &&
                replay_and_report(&settings, &replay, terminal, error);
    spi_replay_close(&replay);
    spi_remote_close(&settings.remote);
    if (!same) {
        spi_error_locate(error, "%s", settings.file);
    }
    return same ? SPI_EXIT_SUCCESS : SPI_EXIT_FAILURE;
}

static const spi_option OPTIONS[] = {
    {NULL, "FILE", SPI_OPTION_TEXT, .required = true, .offset = offsetof(replay_settings, file),
     .help = "a recording, from `sixphased --record DIR`"},
    SPI_REMOTE_OPTIONS_WITH(
        replay_settings, remote,
        "HOST:PORT or unix:PATH; without it, on Linux a private sixphased runs for the replay"),
    {"--json", .offset = offsetof(replay_settings, json), .help = "print one JSON object"},
};

static const spi_example EXAMPLES[] = {
    {"arena.sixrec", "See whether this release answers as the recorded one did."},
    {"arena.sixrec --server 127.0.0.1:7466 --json", "Ask the same of a running server."},
};

const spi_cli_command spi_replay_command = {
    .name = "replay",
    .summary = "feed a recording to a server, and report the first difference",
    .description = "Feeds a recorded world's ticks to a server as fast as it answers, and compares "
                   "each reply with the recorded one. The replay is a world of its own, and never "
                   "replaces a live one. It exits with 0 if all replies are the same, and with 1 "
                   "if one differs or the replay fails.",
    .options = OPTIONS,
    .option_count = SPI_COUNT(OPTIONS),
    .examples = EXAMPLES,
    .example_count = SPI_COUNT(EXAMPLES),
    .settings_size = sizeof(replay_settings),
    .run = run_replay,
};
