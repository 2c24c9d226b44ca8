#include "client/sdk/standing_forecasts.h"

#include "client/sdk/client.h"

typedef struct spi_standing_forecast {
    spi_link among_all;
    struct spi_standing_forecast *next; /* of its character's, or of the spares */
    spi_character *character;           /* held */
    sp_forecast forecast;               /* whose strings are the profile's, and the context's */
    spi_context context;                /* held */
} standing;

static standing *oldest_of(const sp_client *client) {
    return SPI_LIST_ITEM(client->standing.all.first, standing, among_all);
}

static spi_contexts *contexts_of(sp_client *client) {
    return &client->timelines.store.contexts;
}

static void drop(sp_client *client, standing *each) {
    standing **link = &each->character->standing;
    while (*link != each) {
        link = &(*link)->next;
    }
    *link = each->next;
    spi_list_remove(&client->standing.all, &each->among_all);
    spi_contexts_release(contexts_of(client), each->context);
    spi_character_release(each->character);
    each->next = client->standing.spares;
    client->standing.spares = each;
}

/* As far as the game's poses have come. After a reset it may seem to stand again, and is then
 * withdrawn needlessly. */
static bool is_over(const standing *each) {
    return each->character->watermark.latest >= each->forecast.stroke_end;
}

/* Looks at the two that have waited longest, so that they go faster than they come. */
static void prune(sp_client *client) {
    for (int i = 0; i < 2 && client->standing.all.first; i++) {
        standing *oldest = oldest_of(client);
        if (is_over(oldest)) {
            drop(client, oldest);
        } else {
            spi_list_move_to_end(&client->standing.all, &oldest->among_all);
        }
    }
}

static void add(sp_client *client, spi_character *character, const sp_forecast *forecast) {
    standing *added = client->standing.spares;
    if (added) {
        client->standing.spares = added->next;
    } else if (!(added = spi_allocate(&client->allocator, sizeof *added))) {
        return;
    }
    *added = (standing){.next = character->standing, spi_character_hold(character), *forecast};
    character->standing = added;
    spi_list_append(&client->standing.all, &added->among_all);
    if (spi_contexts_intern(contexts_of(client), forecast->context, &added->context, NULL) !=
        SP_OK) {
        drop(client, added);
    }
}

/* A region belongs to one play at a time, so its number tells a strike from all others that stand.
 */
void spi_standing_forecasts_note(sp_client *client, spi_character *character,
                                 const sp_forecast *forecast) {
    int region = spi_profile_find_region(character->profile, forecast->region);
    if (region < 0) {
        return;
    }
    sp_forecast own = *forecast;
    own.region = character->profile->regions[region].name;
    standing *earlier = character->standing;
    while (earlier &&
           !(earlier->forecast.region == own.region && earlier->forecast.strike == own.strike)) {
        earlier = earlier->next;
    }
    if (!own.withdrawn) {
        add(client, character, &own);
    }
    if (earlier) {
        drop(client, earlier);
    }
    prune(client);
}

bool spi_standing_forecasts_withdraw(sp_client *client) {
    for (standing *each = NULL; (each = oldest_of(client)); drop(client, each)) {
        if (is_over(each)) {
            continue;
        }
        if (!spi_client_reserve_owed(client)) {
            return false;
        }
        sp_event event = {SP_EVENT_FORECAST, each->character->id, .forecast = each->forecast};
        event.forecast.context = spi_contexts_text(contexts_of(client), each->context);
        event.forecast.withdrawn = 1;
        spi_event_queue_add(&client->events, &event);
    }
    return true;
}

void spi_standing_forecasts_free(sp_client *client) {
    while (client->standing.all.first) {
        drop(client, oldest_of(client));
    }
    for (standing *spare = NULL; (spare = client->standing.spares);) {
        client->standing.spares = spare->next;
        spi_release(&client->allocator, spare);
    }
}
