#include "tests/client/linking/own_libraries.h"

#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

/* Some that the SDK calls, and some that its libraries call of each other. */
#define EACH_FUNCTION(X)                                                                           \
    X(CRYPTO_malloc)                                                                               \
    X(ERR_clear_error)                                                                             \
    X(OPENSSL_init_crypto)                                                                         \
    X(SSL_CTX_new)                                                                                 \
    X(SSL_new)                                                                                     \
    X(TLS_client_method)                                                                           \
    X(ares_getaddrinfo)                                                                            \
    X(ares_init_options)                                                                           \
    X(nghttp2_session_callbacks_new)                                                               \
    X(nghttp2_submit_settings)

static bool engine_is_calling;

static void require(bool holds, const char *name, const char *otherwise) {
    if (!holds) {
        (void)fprintf(stderr, "%s %s\n", name, otherwise);
        abort();
    }
}

#define DEFINE(name)                                                                               \
    __attribute__((visibility("default"))) bool name(void);                                        \
    bool name(void) {                                                                              \
        require(engine_is_calling, #name, "of the engine was called by the SDK");                  \
        return true;                                                                               \
    }
EACH_FUNCTION(DEFINE)

static void use(const char *name, bool (*function)(void)) {
    union {
        void *address;
        bool (*function)(void);
    } exported = {dlsym(RTLD_DEFAULT, name)};
    require(exported.function == function && function(), name, "is no longer the engine's");
}

void own_libraries_use(void) {
    engine_is_calling = true;
#define USE(name) use(#name, name);
    EACH_FUNCTION(USE)
    engine_is_calling = false;
}
