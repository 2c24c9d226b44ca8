#include "client/sdk/session_totals.h"

#include <string.h>

#include "base/text.h"
#include "client/sdk/client.h"

void spi_totals_carry_over(spi_character *character) {
    spi_region_totals *regions = character->totals.regions;
    for (size_t i = 0; regions && i < character->profile->region_count; i++) {
        regions[i].before = regions[i].end.cycle;
    }
}

/* A world spells a region as we did, which is quicker to find than a name in any case. */
static int find_region(const spi_profile *profile, const char *name) {
    for (uint32_t i = 0; i < profile->region_count; i++) {
        const char *own = profile->regions[i].name;
        if (own[0] == name[0] && strcmp(own, name) == 0) {
            return (int)i;
        }
    }
    return -1;
}

/* The character may be gone afterwards. */
static void set_cycling(sp_client *client, spi_character *character, spi_region_set cycling) {
    spi_region_set before = character->totals.cycling;
    character->totals.cycling = cycling;
    if (cycling && !before) {
        spi_list_append(&client->cycling, &character->totals.link);
        spi_character_hold(character);
    } else if (before && !cycling) {
        spi_list_remove(&client->cycling, &character->totals.link);
        spi_character_release(character);
    }
}

/* A profile may leave ONSET out, so any stage can be the first that is seen of a cycle. */
static bool follow_response(sp_client *client, spi_character *character, sp_response *response) {
    int index = find_region(character->profile, response->region);
    if (index < 0) {
        return false;
    }
    spi_region_totals *region = &character->totals.regions[index];
    if (!(character->totals.cycling >> index & 1)) {
        region->end = (sp_cycle_end){.reason = SP_END_DISCONNECTED};
        set_cycling(client, character, character->totals.cycling | 1U << index);
    }
    size_t size =
        response->context[0] ? spi_text_size_within(response->context, SPI_MAX_NAME_SIZE) : 0;
    if (size > 0) {
        memcpy(region->context, response->context, size);
    }
    region->context[size] = '\0';
    region->end.cycle = response->cycle += region->before;
    region->end.montage = response->montage;
    region->end.time = response->detected_at;
    if (response->stage == SP_STAGE_PEAK && response->strength > region->end.main_strength) {
        region->end.main_stroke = response->stroke;
        region->end.main_peak_time = response->time;
        region->end.main_strength = response->strength;
    }
    return true;
}

static bool follow_end(sp_client *client, spi_character *character, sp_cycle_end *end) {
    int index = find_region(character->profile, end->region);
    if (index < 0) {
        return false;
    }
    spi_region_totals *region = &character->totals.regions[index];
    spi_region_set others = character->totals.cycling & ~(1U << index);
    region->end.cycle = end->cycle += region->before;
    if (end->reason == SP_END_CLOSED && character->totals.closes_as) {
        end->reason = character->totals.closes_as;
    }
    if (end->reason == SP_END_SETTLED && character->timeline) {
        spi_timeline_settled(character->timeline, 1U << index, others, end->time);
    }
    set_cycling(client, character, others);
    return true;
}

static bool follow_forecast(sp_client *client, spi_character *character,
                            const sp_forecast *forecast) {
    bool learned =
        !spi_action_pins_strikes(spi_profile_find_action(character->profile, forecast->context));
    if (learned && spi_client_tells_hits(client)) {
        spi_standing_forecasts_note(client, character, forecast);
    }
    return learned;
}

bool spi_totals_follow(sp_client *client, spi_character *character, sp_event *event) {
    switch (event->kind) {
    case SP_EVENT_RESPONSE:
        return character && follow_response(client, character, &event->response);
    case SP_EVENT_CYCLE_END:
        return character && follow_end(client, character, &event->cycle_end);
    case SP_EVENT_FORECAST:
        return !character || follow_forecast(client, character, &event->forecast);
    case SP_EVENT_HIT_WINDOW:
        return !spi_client_tells_hits(client);
    case SP_EVENT_REFUSAL:
        /* Past the SDK's checks, only a failed sp_advance earns these, and that call has said so.
         */
        return event->problem.status != SP_NOT_FINITE &&
               event->problem.status != SP_ANALYSIS_DISABLED;
    default:
        return true;
    }
}

void spi_totals_note_rate(spi_character *character, const sp_play_rate *rate) {
    character->totals.measured =
        (spi_measurement){rate->ground_speed, rate->confidence, rate->slide, rate->has_slide};
}

static spi_character *first_cycling(const sp_client *client) {
    return SPI_LIST_ITEM(client->cycling.first, spi_character, totals.link);
}

bool spi_totals_end_world(sp_client *client) {
    for (spi_character *character = NULL; (character = first_cycling(client));) {
        if (!spi_client_reserve_owed(client)) {
            return false;
        }
        spi_region_set others = character->totals.cycling;
        uint32_t index = spi_pop_bit(&others);
        const spi_region_totals *region = &character->totals.regions[index];
        sp_event event = {SP_EVENT_CYCLE_END, character->id, .cycle_end = region->end};
        event.cycle_end.region = character->profile->regions[index].name;
        event.cycle_end.context = region->context;
        spi_event_queue_add(&client->events, &event);
        set_cycling(client, character, others);
    }
    return spi_standing_forecasts_withdraw(client);
}

void spi_totals_forget_cycles(sp_client *client) {
    while (client->cycling.first) {
        set_cycling(client, first_cycling(client), 0);
    }
}
