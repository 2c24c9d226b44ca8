#include "tests/simulation/tool.h"

#include <string.h>

#include "tests/simulation/verdict.h"

/* Field 1 names the world in each request, and field 2 the character. */
#define ARENA "\n\005arena"
#define ITS_JABBER ARENA "\020\001"

static const struct {
    const char *method;
    const char *request;
} questions[TOOL_CALLS] = {
    {"/sixphase.v1.Inspector/ListWorlds", ""},
    {"/sixphase.v1.Inspector/ListSessions", ARENA},
    {"/sixphase.v1.Inspector/ListActions", ARENA},
    {"/sixphase.v1.Inspector/GetSession", ITS_JABBER},
    {"/sixphase.v1.Inspector/WatchSession", ITS_JABBER},
    {"/grpc.health.v1.Health/Watch", ""},
    {"/grpc.reflection.v1.ServerReflection/ServerReflectionInfo", "\"\025sixphase.v1.Inspector"},
};

void tool_open(sim_tool *tool, sim_network *network, sim_server *server) {
    static const spi_metadata token = {"authorization", "Bearer " TOOLS_TOKEN};
    spi_transport transport;
    expect(network_dial(network, server, &transport), "the tool's server is down");
    tool->channel = spi_channel_open(&(spi_channel_options){.transport = &transport});
    expect(tool->channel, "out of memory");
    for (size_t i = 0; i < TOOL_CALLS; i++) {
        const char *request = questions[i].request;
        tool->calls[i] = spi_call_start(tool->channel, questions[i].method, &token, 1);
        expect(tool->calls[i] && spi_call_send(tool->calls[i], request, strlen(request)),
               "out of memory");
        spi_call_close_send(tool->calls[i]);
    }
}

void tool_poll(sim_tool *tool) {
    if (!tool->channel) {
        return;
    }
    spi_channel_pump(tool->channel);
    for (size_t i = 0; i < TOOL_CALLS; i++) {
        const uint8_t *bytes = NULL;
        size_t size = 0;
        while (spi_call_receive(tool->calls[i], &bytes, &size)) {
            tool->replies[i]++;
        }
    }
}

void tool_close(sim_tool *tool) {
    if (!tool->channel) {
        return;
    }
    for (size_t i = 0; i < TOOL_CALLS; i++) {
        const spi_call_status *status = spi_call_get_status(tool->calls[i]);
        bool failed = status && status->code != SPI_GRPC_OK;
        expect(failed || tool->replies[i] > 0, "%s was never answered", questions[i].method);
        tool->failures += failed;
    }
    spi_channel_close(tool->channel);
    tool->channel = NULL;
}
