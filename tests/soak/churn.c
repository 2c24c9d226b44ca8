#include "tests/soak/churn.h"

#include <inttypes.h>

#include "sixphase/v1/inspector.pb-c.h"
#include "tests/fuzz/require.h"
#include "tests/fuzz/samples.h"

#define STREAM "/sixphase.v1.Analyzer/Stream"

enum {
    CHARACTERS = 16, /* that open in a round, and close in the next */
    PROFILES_IN_A_ROUND = 4,
};

typedef enum departure {
    LEAVES,
    IS_REPLACED,
    IS_CUT_OFF,
    SENDS_NONSENSE,
    DEPARTURES
} departure;

typedef struct name {
    char text[48];
} name;

static name numbered(const char *word, uint64_t number) {
    name made;
    snprintf(made.text, sizeof made.text, "%s-%" PRIu64, word, number);
    return made;
}

static churn_client call(const soak_site *site, spi_dialer *dialer, const char *method,
                         const char *world) {
    churn_client client = {spi_channel_open(
        &(spi_channel_options){.address = site->server.address, .dialer = dialer})};
    REQUIRE(client.channel);
    spi_metadata metadata = {"sixphase-world", world};
    client.call = spi_call_start(client.channel, method, &metadata, world ? 1 : 0);
    REQUIRE(client.call);
    return client;
}

/* Frees the message. */
static void send_message(churn_client client, spi_buffer *message) {
    REQUIRE(spi_call_send(client.call, message->bytes, message->size));
    spi_buffer_free(message);
    spi_channel_pump(client.channel);
}

/* The caller frees it. */
static void *receive(churn_client client, const ProtobufCMessageDescriptor *type) {
    const uint8_t *bytes = NULL;
    size_t size = 0;
    while (!spi_call_receive(client.call, &bytes, &size)) {
        const spi_call_status *status = spi_call_get_status(client.call);
        if (status) {
            FAIL(status->error.message);
        }
        spi_channel_wait(client.channel, -1);
    }
    void *message = protobuf_c_message_unpack(type, NULL, size, bytes);
    REQUIRE(message);
    return message;
}

/* Reads up to the call's end, and closes the client. */
static spi_grpc_code await_end(churn_client client) {
    const uint8_t *bytes = NULL;
    size_t size = 0;
    while (!spi_call_get_status(client.call)) {
        if (!spi_call_receive(client.call, &bytes, &size)) {
            spi_channel_wait(client.channel, -1);
        }
    }
    spi_grpc_code code = spi_call_get_status(client.call)->code;
    spi_channel_close(client.channel);
    return code;
}

/* Every such tick has a punch and a bad command. */
static void play(churn_client client, spi_buffer *tick) {
    send_message(client, tick);
    tick_reply *reply = receive(client, &sixphase__v1__tick_reply__descriptor);
    REQUIRE(reply->n_responses > 0 && reply->n_refusals > 0);
    sixphase__v1__tick_reply__free_unpacked(reply, NULL);
}

static churn_client open_world(const soak_site *site, const char *world) {
    churn_client client = call(site, site->game, STREAM, world);
    spi_buffer tick = {0};
    add_first_tick(&tick);
    play(client, &tick);
    return client;
}

static churn_client ask(const soak_site *site, const char *method, const void *request) {
    churn_client client = call(site, site->tools, method, NULL);
    spi_buffer bytes = {0};
    add_message(&bytes, request);
    send_message(client, &bytes);
    spi_call_close_send(client.call);
    return client;
}

static churn_client watch(const soak_site *site, const char *world, uint64_t character) {
    churn_client watcher = ask(site, "/sixphase.v1.Inspector/WatchSession",
                               MESSAGE(WatchSessionRequest, watch_session_request,
                                       .world = (char *)world, .character = character));
    protobuf_c_message_free_unpacked(receive(watcher, &sixphase__v1__session_update__descriptor),
                                     NULL);
    return watcher;
}

/* New profiles, characters and contexts for the world that stays, while a tool watches. */
static void renew_resident(const test_churn *churn) {
    uint64_t first = 100 + churn->rounds * CHARACTERS;
    spi_buffer tick = {0};
    for (uint64_t i = 0; i < PROFILES_IN_A_ROUND; i++) {
        add_profile_tick(&tick, numbered("profile", first + i).text);
    }
    for (uint64_t character = first; character < first + CHARACTERS; character++) {
        add_punch_tick(&tick, character, numbered("attack", character).text);
        add_message(&tick, TICK(COMMANDS(CLOSE(character - CHARACTERS))));
    }
    add_punch_tick(&tick, 1, "jab");
    add_message(&tick, TICK(COMMANDS(SNAPSHOT(first, .time = 2, LIST(float, positions, 1)))));
    churn_client watcher = watch(churn->site, "resident", 1);
    play(churn->resident, &tick);
    spi_channel_close(watcher.channel);
}

static void visit(const test_churn *churn) {
    name world = numbered("visitor", churn->rounds);
    churn_client visitor = open_world(churn->site, world.text);
    churn_client watcher = watch(churn->site, world.text, 1);
    spi_buffer tick = {0};
    switch (churn->rounds % DEPARTURES) {
    case LEAVES:
        spi_call_close_send(visitor.call);
        REQUIRE(await_end(visitor) == SPI_GRPC_OK);
        break;
    case IS_REPLACED:
        spi_channel_close(open_world(churn->site, world.text).channel);
        REQUIRE(await_end(visitor) == SPI_GRPC_ABORTED);
        break;
    case IS_CUT_OFF:
        add_punch_tick(&tick, 1, "hook");
        send_message(visitor, &tick);
        spi_channel_close(visitor.channel);
        break;
    default:
        REQUIRE(spi_call_send(visitor.call, "\xff\xff", 2));
        REQUIRE(await_end(visitor) != SPI_GRPC_OK);
    }
    spi_channel_close(watcher.channel);
}

static void try_the_doors(test_churn *churn) {
    const soak_site *site = churn->site;
    REQUIRE(await_end(call(site, site->stranger, STREAM, "stranger")) == SPI_GRPC_UNAUTHENTICATED);
    REQUIRE(await_end(call(site, NULL, STREAM, "stranger")) == SPI_GRPC_UNAVAILABLE);
    churn->turned_away += 2;
}

test_churn churn_begin(const soak_site *site) {
    return (test_churn){site, open_world(site, "resident")};
}

void churn_round(test_churn *churn) {
    visit(churn);
    renew_resident(churn);
    if (churn->rounds++ % DEPARTURES == 0) {
        try_the_doors(churn);
    }
}

void churn_end(test_churn *churn) {
    spi_channel_close(churn->resident.channel);
}

size_t churn_count_worlds(const test_churn *churn) {
    churn_client tool = ask(churn->site, "/sixphase.v1.Inspector/ListWorlds",
                            MESSAGE(ListWorldsRequest, list_worlds_request, ));
    Sixphase__V1__ListWorldsReply *reply =
        receive(tool, &sixphase__v1__list_worlds_reply__descriptor);
    size_t count = reply->n_worlds;
    sixphase__v1__list_worlds_reply__free_unpacked(reply, NULL);
    spi_channel_close(tool.channel);
    return count;
}
