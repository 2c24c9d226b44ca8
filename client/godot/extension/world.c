#include "client/godot/extension/world.h"

#include "base/table.h"

static struct {
    sp_client *client;
    bool in_process;
    bool ended;      /* for good: its server refused the token, or a setting is malformed */
    double settings; /* their hash */
    spi_table members;
    uint64_t last_id;
} world;

static const char *unless_empty(const char *text) {
    return text && text[0] ? text : NULL;
}

static sp_client *connect_as(const spi_gd_variant *settings) {
    char *texts[] = {spi_gd_text_at(settings, "address"), spi_gd_text_at(settings, "name"),
                     spi_gd_text_at(settings, "certificates"), spi_gd_text_at(settings, "token")};
    world.in_process = spi_gd_bool_at(settings, "in_process");
    sp_client *client = sp_connect(
        SP_WITH(sp_options, .address = unless_empty(texts[0]), .world = unless_empty(texts[1]),
                .ca_pem = unless_empty(texts[2]), .token = unless_empty(texts[3]),
                .flags = (world.in_process ? SP_CONNECT_IN_PROCESS : 0) |
                         (spi_gd_bool_at(settings, "tls") ? SP_CONNECT_TLS : 0)));
    for (size_t i = 0; i < SPI_COUNT(texts); i++) {
        spi_release(NULL, texts[i]);
    }
    return client;
}

/* A game whose server will not have it still needs its hits. */
static void go_on_alone(void) {
    sp_disconnect(world.client);
    world.client = sp_connect(SP_WITH(sp_options, .flags = SP_CONNECT_IN_PROCESS));
    world.in_process = true;
    world.ended = false;
}

static void settle_on(const spi_gd_variant *settings) {
    spi_gd_variant hash = spi_gd_invoke(settings, "hash", NULL, 0);
    if (!world.client || spi_gd_to_number(&hash) != world.settings) {
        sp_disconnect(world.client);
        world.client = connect_as(settings);
        world.ended = false;
        world.settings = spi_gd_to_number(&hash);
        spi_gd_world_poll(); /* a malformed setting shows at once */
    }
    spi_gd_free(&hash);
    if (world.ended) {
        go_on_alone();
    }
}

bool spi_gd_world_join(spi_gd_member *member, const spi_gd_variant *settings) {
    if (world.members.count == 0) {
        settle_on(settings);
    }
    member->client = world.client;
    member->id = ++world.last_id;
    member->in_process = world.in_process;
    return world.client && spi_table_put(&world.members, spi_id_key(member->id), member);
}

void spi_gd_world_leave(spi_gd_member *member) {
    if (spi_table_remove(&world.members, spi_id_key(member->id))) {
        sp_close(world.client, member->id);
    }
}

static void end_for_good(const sp_event *event) {
    spi_gd_error("%s. The game plays on with no server; see sixphase/world in the project settings",
                 event->problem.message);
    world.ended = true;
    spi_gd_member *member = NULL;
    for (size_t at = 0; (member = spi_table_next(&world.members, &at));) {
        member->hear(member, event);
    }
}

static void deliver(const sp_event *event) {
    spi_gd_member *member = NULL;
    switch (event->kind) {
    case SP_EVENT_DISCONNECTED:
        end_for_good(event);
        break;
    case SP_EVENT_CUT_OFF:
    case SP_EVENT_REFUSAL:
        spi_gd_warning("%s", event->problem.message);
        break;
    default:
        member = spi_table_find_id(&world.members, event->character);
        if (member) {
            member->hear(member, event);
        }
    }
}

void spi_gd_world_poll(void) {
    sp_event events[32];
    size_t count = SPI_COUNT(events);
    while (world.client && count == SPI_COUNT(events)) {
        count = sp_poll(world.client, events, SPI_COUNT(events), sizeof events[0]);
        for (size_t i = 0; i < count; i++) {
            deliver(&events[i]);
        }
    }
}

void spi_gd_world_end_frame(void) {
    if (!world.client) {
        return;
    }
    sp_flush(world.client);
    spi_gd_world_poll();
    spi_gd_member *member = NULL;
    for (size_t at = 0; (member = spi_table_next(&world.members, &at));) {
        member->after_frame(member);
    }
}

void spi_gd_world_end(void) {
    sp_disconnect(world.client);
    spi_table_free(&world.members);
    world.client = NULL;
}
