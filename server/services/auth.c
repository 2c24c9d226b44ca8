#include "server/services/door.h"

#include "server/services/exchange.h"

const char *spi_door_check(const spi_door *door, const spi_rpc_call *call, spi_right right,
                           spi_fault *fault) {
    if (!door->tokens) {
        return "";
    }
    const char *authorization = spi_rpc_call_metadata(call, "authorization");
    const spi_token *token = spi_tokens_find(door->tokens, authorization);
    if (!token) {
        spi_fault_set(fault, SPI_GRPC_UNAUTHENTICATED, "%s",
                      authorization
                          ? "this server does not know that token; ask its operator for one"
                          : "this server needs a token; send \"authorization: Bearer TOKEN\"");
        return NULL;
    }
    if (token->right != right) {
        spi_fault_set(fault, SPI_GRPC_PERMISSION_DENIED, "this call needs a token for %s",
                      right == SPI_RIGHT_GAME ? "a game, and that one is for tools"
                                              : "tools, and that one is a game's");
        return NULL;
    }
    return token->holder;
}

void spi_door_fail(const spi_door *door, spi_rpc_call *call, const char *world,
                   const spi_fault *fault) {
    door->stats->failures[fault->code]++;
    spi_door_say(door, "call_failed", world, fault->error.message);
    spi_exchange_fail(call, fault);
}

void spi_door_say(const spi_door *door, const char *event, const char *world, const char *cause) {
    if (door->news.say) {
        door->news.say(door->news.user, event, world, cause);
    }
}
