/* `sixphase actions`: what a world has learned from the actions played in it. */
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "client/cli/commands/commands.h"
#include "client/cli/shell/terminal.h"
#include "client/cli/tools/action_tables.h"
#include "client/cli/tools/format.h"
#include "client/cli/tools/inspector.h"
#include "client/cli/tools/lookup.h"
#include "proto/json/print.h"

typedef struct learned_query {
    spi_inspector *inspector;
    const char *world;
    const char *profile; /* NULL for any; it is a failure if only others have learned something */
} learned_query;

/* Hands on the actions that a query asks for. */
typedef struct action_filter {
    const char *profile;
    spi_action_visitor *visit;
    void *user;
    bool matched;
    spi_string other; /* a profile that was passed over */
} action_filter;

typedef struct pasted_actions {
    json_t *by_context; /* each action's JSON, as a string */
    spi_string profile;
    spi_string second_profile;
    bool out_of_memory;
} pasted_actions;

typedef struct actions_settings {
    spi_remote remote;
    const char *world;
    const char *profile;
    bool json;
} actions_settings;

static bool filter_action(void *user, const Sixphase__V1__LearnedAction *learned) {
    action_filter *filter = user;
    if (!filter->profile || strcmp(filter->profile, learned->profile) == 0) {
        filter->matched = true;
        return !learned->action || filter->visit(filter->user, learned);
    }
    if (!*filter->other.text) {
        spi_string_append(&filter->other, "%s", learned->profile);
    }
    return true;
}

static bool list(const learned_query *query, spi_action_visitor *visit, void *user,
                 spi_error *error) {
    action_filter filter = {query->profile, visit, user};
    if (!spi_inspector_list_actions(query->inspector, query->world, filter_action, &filter,
                                    error)) {
        return false;
    }
    return filter.matched || !*filter.other.text ||
           spi_fail(error, "world %s has learned nothing for profile \"%s\", but has for \"%s\"",
                    query->world, query->profile, filter.other.text);
}

static bool add_rows(void *user, const Sixphase__V1__LearnedAction *learned) {
    return spi_action_tables_add(user, learned);
}

static bool print_learned(spi_terminal *terminal, const learned_query *query, spi_error *error) {
    spi_action_tables tables = spi_action_tables_make();
    bool listed = list(query, add_rows, &tables, error);
    if (listed) {
        spi_action_tables_print(&tables, terminal);
    }
    spi_action_tables_free(&tables);
    return listed;
}

/* A profile that was defined anew has learned its actions anew, and the later ones hold. */
static bool keep_action(void *user, const Sixphase__V1__LearnedAction *learned) {
    pasted_actions *kept = user;
    const Sixphase__V1__Action *action = learned->action;
    if (action->n_strikes == 0 && action->n_hits == 0 && !action->no_attack) {
        return true;
    }
    if (!*kept->profile.text) {
        spi_string_append(&kept->profile, "%s", learned->profile);
    } else if (strcmp(kept->profile.text, learned->profile) != 0) {
        spi_string_append(&kept->second_profile, "%s", learned->profile);
        return false;
    }
    char *json = spi_json_print(&action->base);
    kept->out_of_memory =
        json_object_set_new_nocheck(kept->by_context, action->context, json_string(json));
    free(json);
    return !kept->out_of_memory;
}

static void print_array(spi_terminal *terminal, json_t *texts) {
    const char *separator = "";
    spi_print(terminal, "[");
    for (void *at = json_object_iter(texts); at; at = json_object_iter_next(texts, at)) {
        spi_print(terminal, "%s\n  %s", separator, json_string_value(json_object_iter_value(at)));
        separator = ",";
    }
    spi_print(terminal, "%s]\n", *separator ? "\n" : "");
}

/* The array that a profile's `actions` takes, so it fails if they are of several profiles. An
 * action of which nothing is known is left out: in a profile it would never be foretold. */
static bool print_learned_json(spi_terminal *terminal, const learned_query *query,
                               spi_error *error) {
    pasted_actions kept = {json_object()};
    bool listed = list(query, keep_action, &kept, error);
    if (listed && kept.out_of_memory) {
        listed = spi_fail(error, "there is no memory for the learned actions");
    } else if (listed && *kept.second_profile.text) {
        listed = spi_fail(error,
                          "world %s has learned for several profiles, such as \"%s\" and \"%s\"; "
                          "choose one with --profile",
                          query->world, kept.profile.text, kept.second_profile.text);
    } else if (listed) {
        print_array(terminal, kept.by_context);
    }
    json_decref(kept.by_context);
    return listed;
}

static spi_exit run_actions(const void *given, spi_terminal *terminal, spi_error *error) {
    const actions_settings *settings = given;
    spi_remote remote = settings->remote;
    spi_exit opened = spi_remote_open(&remote, SPI_REMOTE_FOR_TOOL, error);
    if (opened != SPI_EXIT_SUCCESS) {
        return opened;
    }
    spi_inspector inspector = {.remote = &remote, .world = settings->world};
    spi_string only = {""};
    bool found = settings->world ? spi_look_up_world(&inspector, settings->world, error)
                                 : spi_look_up_only_world(&inspector, &only, error);
    learned_query query = {&inspector, settings->world ? settings->world : only.text,
                           settings->profile};
    bool listed = found && (settings->json ? print_learned_json(terminal, &query, error)
                                           : print_learned(terminal, &query, error));
    spi_inspector_close(&inspector);
    spi_remote_close(&remote);
    return listed ? SPI_EXIT_SUCCESS : SPI_EXIT_FAILURE;
}

static const spi_option OPTIONS[] = {
    {NULL, "WORLD", SPI_OPTION_TEXT, .offset = offsetof(actions_settings, world),
     .help = "needed only if the server has several, or behind a proxy"},
    SPI_REMOTE_OPTIONS(actions_settings, remote),
    {"--profile", "NAME", SPI_OPTION_TEXT, .offset = offsetof(actions_settings, profile),
     .help = "list only this profile's actions"},
    {"--json", .offset = offsetof(actions_settings, json),
     .help = "print one profile's as the array that its \"actions\" takes"},
};

static const spi_example EXAMPLES[] = {
    {"", "See the hits and strikes that the server's only world has learned."},
    {"arena --profile knight --json", "Get the knight's, to paste into its profile."},
};

const spi_cli_command spi_actions_command = {
    .name = "actions",
    .summary = "list the actions that a world has learned",
    .description = "Lists the actions that a world on a running server has learned: when each "
                   "of their hits opens and closes, and when each strike starts, peaks and ends. "
                   "In a profile's \"actions\" they hold from the first play, in every world.",
    .options = OPTIONS,
    .option_count = SPI_COUNT(OPTIONS),
    .examples = EXAMPLES,
    .example_count = SPI_COUNT(EXAMPLES),
    .settings_size = sizeof(actions_settings),
    .run = run_actions,
};
