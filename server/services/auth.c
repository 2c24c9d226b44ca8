#include "server/services/auth.h"

#include "server/services/protobuf_call.h"

const char *spi_auth_check(const spi_auth *auth, const spi_rpc_call *call, spi_right right,
                           spi_fault *fault) {
    if (!auth->tokens) {
        return "";
    }
    const char *authorization = spi_rpc_call_metadata(call, "authorization");
    const spi_token *token = spi_tokens_find(auth->tokens, authorization);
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

void spi_auth_fail(const spi_auth *auth, spi_rpc_call *call, const char *world,
                   const spi_fault *fault) {
    auth->stats->failures[fault->code]++;
    spi_auth_log(auth, "call_failed", world, fault->error.message);
    spi_protobuf_call_fail(call, fault);
}

void spi_auth_log(const spi_auth *auth, const char *event, const char *world, const char *cause) {
    if (auth->log.write) {
        auth->log.write(auth->log.user, event, world, cause);
    }
}
