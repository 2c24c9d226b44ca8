/* `sixphase sessions`: what a server holds. */
#include <inttypes.h>
#include <string.h>

#include "client/cli/commands/commands.h"
#include "client/cli/shell/grid.h"
#include "client/cli/tools/format.h"
#include "client/cli/tools/inspector.h"
#include "client/cli/tools/lookup.h"

enum {
    MOST_WORLDS = 20,
    MOST_SESSIONS = 40,
    MOST_MOVING = 2, /* regions named in a row */
    TALLIED_CODES = 32,
};

static const spi_grid_column WORLD_COLUMNS[] = {
    {"World"},      {"Sessions", true}, {"Profiles", true}, {"Ticks", true},
    {"Idle", true}, {"Refusals", true}, {"Recording"},      {"Last refusal"},
};

static const spi_grid_column SESSION_COLUMNS[] = {
    {"World"}, {"Id", true}, {"Name"}, {"Profile"}, {"Moving"}, {"Rate", true}, {"Warnings"},
};

/* The first `limit` rows of a table in which the urgent ones come first. */
typedef struct shortlist {
    spi_grid urgent;
    spi_grid others;
    size_t limit;
    size_t count; /* with those that were left out */
    size_t urgent_count;
} shortlist;

typedef struct server_overview {
    const char *world;
    shortlist worlds;
    shortlist sessions;
    size_t warnings[TALLIED_CODES];
} server_overview;

typedef struct sessions_settings {
    spi_remote remote;
    const char *world;
    bool all;
    bool json;
} sessions_settings;

static shortlist shortlist_of(const spi_grid_column *columns, size_t count, size_t limit) {
    const spi_grid empty = {.columns = columns, .column_count = count};
    return (shortlist){.urgent = empty, .others = empty, .limit = limit};
}

/* Where the next row goes, or NULL if it would not be shown. */
static spi_grid *place_row(shortlist *list, bool urgent) {
    list->count++;
    list->urgent_count += urgent;
    spi_grid *grid = urgent ? &list->urgent : &list->others;
    return spi_grid_row_count(grid) < list->limit ? grid : NULL;
}

static void print_shortlist(spi_terminal *terminal, shortlist *list, const char *noun) {
    if (list->count == 0) {
        return;
    }
    spi_grid_add_rows(&list->urgent, &list->others,
                      list->limit - spi_grid_row_count(&list->urgent));
    spi_print(terminal, "\n");
    spi_grid_print(&list->urgent, terminal);
    if (list->count > list->limit) {
        spi_print(terminal, "... and %s; --all lists them.\n",
                  spi_format_count(list->count - list->limit, noun).text);
    }
}

static void shortlist_free(shortlist *list) {
    spi_grid_free(&list->urgent);
    spi_grid_free(&list->others);
}

static bool is_wanted(const char *name, const Sixphase__V1__World *world) {
    return !name || strcmp(name, world->name) == 0;
}

/* Empty if there is none, so that a server that records nothing has no such column. */
static void add_recording(spi_grid *grid, const Sixphase__V1__Recording *recording) {
    if (!recording) {
        spi_grid_add(grid, SPI_STYLE_PLAIN, "%s", "");
    } else if (recording->ended) {
        spi_grid_add(grid, SPI_STYLE_RED, "ended after %s (%s)",
                     spi_format_minutes(recording->seconds).text, recording->cause);
    } else {
        spi_grid_add(grid, SPI_STYLE_PLAIN, "%s so far",
                     spi_format_minutes(recording->seconds).text);
    }
}

static bool add_world(void *user, const Sixphase__V1__World *world) {
    server_overview *overview = user;
    bool refused = world->refusals > 0;
    bool urgent = refused || (world->recording && world->recording->ended);
    spi_grid *grid =
        is_wanted(overview->world, world) ? place_row(&overview->worlds, urgent) : NULL;
    if (grid) {
        spi_grid_add(grid, SPI_STYLE_PLAIN, "%s", world->name);
        spi_grid_add(grid, SPI_STYLE_PLAIN, "%" PRIu32, world->session_count);
        spi_grid_add(grid, SPI_STYLE_PLAIN, "%" PRIu32, world->profile_count);
        spi_grid_add(grid, SPI_STYLE_PLAIN, "%" PRIu64, world->ticks);
        spi_grid_add(grid, SPI_STYLE_PLAIN, "%.1f s", (double)world->idle_seconds);
        spi_grid_add(grid, refused ? SPI_STYLE_RED : SPI_STYLE_PLAIN, "%" PRIu64, world->refusals);
        add_recording(grid, world->recording);
        spi_grid_add(grid, SPI_STYLE_PLAIN, "%s",
                     world->last_refusal ? world->last_refusal->message : "");
    }
    return true;
}

static spi_string moving_regions(const Sixphase__V1__Session *session) {
    spi_string words = {""};
    size_t count = 0;
    for (size_t i = 0; i < session->n_regions; i++) {
        const Sixphase__V1__RegionState *region = session->regions[i];
        if (region->stage != SIXPHASE__V1__STAGE__STAGE_UNSPECIFIED && count++ < MOST_MOVING) {
            spi_string_append_item(&words, "%s", region->name);
        }
    }
    if (count > MOST_MOVING) {
        spi_string_append(&words, " +%zu", count - MOST_MOVING);
    }
    return count > 0 ? words : (spi_string){"-"};
}

static void add_session_row(spi_grid *grid, const Sixphase__V1__Session *session, bool with_world) {
    spi_grid_add(grid, SPI_STYLE_PLAIN, "%s", with_world ? session->world : "");
    spi_grid_add(grid, SPI_STYLE_PLAIN, "%" PRIu64, session->character);
    spi_grid_add(grid, SPI_STYLE_PLAIN, "%s", session->name);
    spi_grid_add(grid, SPI_STYLE_PLAIN, "%s", session->profile);
    spi_grid_add(grid, SPI_STYLE_PLAIN, "%s", moving_regions(session).text);
    if (session->last_play_rate) {
        spi_grid_add(grid, session->last_play_rate->clamped ? SPI_STYLE_YELLOW : SPI_STYLE_PLAIN,
                     "%.2f", (double)session->last_play_rate->rate);
    } else {
        spi_grid_add(grid, SPI_STYLE_PLAIN, "-");
    }
    spi_string warnings = {""};
    for (size_t i = 0; i < session->n_warnings; i++) {
        spi_string_append_item(&warnings, "%s",
                               spi_format_warning(session->warnings[i]->code).text);
    }
    spi_grid_add(grid, SPI_STYLE_RED, "%s", warnings.text);
}

static bool add_session(void *user, const Sixphase__V1__Session *session) {
    server_overview *overview = user;
    for (size_t i = 0; i < session->n_warnings; i++) {
        unsigned code = (unsigned)session->warnings[i]->code;
        if (code < TALLIED_CODES) {
            overview->warnings[code]++;
        }
    }
    spi_grid *grid = place_row(&overview->sessions, session->n_warnings > 0);
    if (grid) {
        add_session_row(grid, session, overview->worlds.count != 1);
    }
    return true;
}

static void print_tally(spi_terminal *terminal, const server_overview *overview) {
    spi_string tally = {""};
    for (int code = 0; code < TALLIED_CODES; code++) {
        if (overview->warnings[code] > 0) {
            spi_string_append_item(&tally, "%s (%zu)",
                                   spi_format_warning((Sixphase__V1__WarningCode)code).text,
                                   overview->warnings[code]);
        }
    }
    spi_string line = {""};
    spi_string_append(&line, "Warnings in %s: %s. `sixphase show WORLD ID` explains them.",
                      spi_format_count(overview->sessions.urgent_count, "session").text,
                      tally.text);
    spi_print(terminal, "\n");
    spi_print_wrapped(terminal, 0, line.text);
}

static void print_tables(spi_terminal *terminal, const char *address, server_overview *overview) {
    spi_print_name(terminal, SPI_STYLE_BOLD, address, 0);
    spi_print(terminal, ": %s, %s%s\n", spi_format_count(overview->worlds.count, "world").text,
              spi_format_count(overview->sessions.count, "session").text,
              overview->worlds.count == 0 ? "; no game is connected" : "");
    print_shortlist(terminal, &overview->worlds, "more world");
    print_shortlist(terminal, &overview->sessions, "more session");
    if (overview->sessions.urgent_count > 0) {
        print_tally(terminal, overview);
    }
}

/* Two tables, with what needs a look first. Unless `all`, each is cut short, and says so. */
static bool print_overview(spi_terminal *terminal, spi_inspector *inspector, bool all,
                           spi_error *error) {
    server_overview overview = {
        .world = inspector->world,
        .worlds =
            shortlist_of(WORLD_COLUMNS, SPI_COUNT(WORLD_COLUMNS), all ? SIZE_MAX : MOST_WORLDS),
        .sessions = shortlist_of(SESSION_COLUMNS, SPI_COUNT(SESSION_COLUMNS),
                                 all ? SIZE_MAX : MOST_SESSIONS),
    };
    bool listed =
        spi_inspector_list_worlds(inspector, add_world, &overview, error) &&
        spi_inspector_list_sessions(inspector, overview.world, add_session, &overview, error);
    if (listed) {
        print_tables(terminal, spi_remote_address(inspector->remote), &overview);
    }
    shortlist_free(&overview.worlds);
    shortlist_free(&overview.sessions);
    return listed;
}

typedef struct json_array {
    spi_terminal *terminal;
    const char *world;
    const char *opening; /* printed with the first item, so that an early failure prints nothing */
    bool opened;
} json_array;

static bool print_item(json_array *array, const ProtobufCMessage *message) {
    spi_print(array->terminal, "%s\n", array->opened ? "," : array->opening);
    array->opened = true;
    spi_print_message(array->terminal, message);
    return !array->terminal->failure;
}

static void close_array(const json_array *array) {
    spi_print(array->terminal, "%s]", array->opened ? "\n" : array->opening);
}

static bool print_world(void *user, const Sixphase__V1__World *world) {
    json_array *array = user;
    return !is_wanted(array->world, world) || print_item(array, &world->base);
}

static bool print_session(void *user, const Sixphase__V1__Session *session) {
    return print_item(user, &session->base);
}

/* One object, {"worlds": [...], "sessions": [...]}, printed as the pages come. A failure leaves it
 * unclosed, so that a part cannot be taken for the whole. */
static bool print_overview_json(spi_terminal *terminal, spi_inspector *inspector,
                                spi_error *error) {
    json_array worlds = {terminal, inspector->world, "{\"worlds\":["};
    if (!spi_inspector_list_worlds(inspector, print_world, &worlds, error)) {
        return false;
    }
    close_array(&worlds);
    json_array sessions = {terminal, inspector->world, ",\"sessions\":["};
    if (!spi_inspector_list_sessions(inspector, sessions.world, print_session, &sessions, error)) {
        return false;
    }
    close_array(&sessions);
    spi_print(terminal, "}\n");
    return true;
}

static spi_exit run_sessions(const void *given, spi_terminal *terminal, spi_error *error) {
    const sessions_settings *settings = given;
    spi_remote remote = settings->remote;
    spi_exit opened = spi_remote_open(&remote, SPI_REMOTE_FOR_TOOL, error);
    if (opened != SPI_EXIT_SUCCESS) {
        return opened;
    }
    spi_inspector inspector = {.remote = &remote, .world = settings->world};
    bool listed = (!settings->world || spi_look_up_world(&inspector, settings->world, error)) &&
                  (settings->json ? print_overview_json(terminal, &inspector, error)
                                  : print_overview(terminal, &inspector, settings->all, error));
    spi_inspector_close(&inspector);
    spi_remote_close(&remote);
    return listed ? SPI_EXIT_SUCCESS : SPI_EXIT_FAILURE;
}

static const spi_option OPTIONS[] = {
    SPI_REMOTE_OPTIONS(sessions_settings, remote),
    {"--world", "WORLD", SPI_OPTION_TEXT, .offset = offsetof(sessions_settings, world),
     .help = "list only this world"},
    {"--all", .offset = offsetof(sessions_settings, all), .help = "do not cut long tables short"},
    {"--json", .offset = offsetof(sessions_settings, json),
     .help = "print one object, with all the \"worlds\" and \"sessions\" as protobuf JSON"},
};

static const spi_example EXAMPLES[] = {
    {"", "See what the server holds, and which characters need a look."},
    {"--world arena --all", "List every character of one world."},
};

const spi_cli_command spi_sessions_command = {
    .name = "sessions",
    .summary = "list a server's worlds and sessions",
    .description = "Lists a running server's worlds, and each character's session: what is moving, "
                   "its play rate and its warnings. Worlds with refusals or a recording that has "
                   "ended, and sessions with "
                   "warnings, come first.",
    .options = OPTIONS,
    .option_count = SPI_COUNT(OPTIONS),
    .examples = EXAMPLES,
    .example_count = SPI_COUNT(EXAMPLES),
    .settings_size = sizeof(sessions_settings),
    .run = run_sessions,
};
