#include "client/cli/page/websocket.h"

#include <errno.h>
#include <openssl/evp.h>
#include <openssl/sha.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>

enum {
    KEY_LENGTH = 24,
    PROOF_LENGTH = 28,
    WHOLE_TEXT = 0x81,
    CLOSING = 0x88,
    SIZE_IN_2_BYTES = 126,
    SIZE_IN_8_BYTES = 127,
    WAIT_MS = 250, /* the longest that a blocked send takes to notice Ctrl-C */
};

static const char *header(struct MHD_Connection *connection, const char *name) {
    const char *value = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
    return value ? value : "";
}

/* A browser lets any site open a WebSocket to any host, and only says which site it was. */
static bool is_from_our_page(struct MHD_Connection *connection) {
    const char *host = strstr(header(connection, "Origin"), "://");
    return host && strcmp(host + strlen("://"), header(connection, "Host")) == 0;
}

static bool prove(const char *key, char proof[static PROOF_LENGTH + 1]) {
    char salted[64];
    int length = snprintf(salted, sizeof salted, "%.*s258EAFA5-E914-47DA-95CA-C5AB0DC85B11",
                          KEY_LENGTH, key);
    unsigned char digest[SHA_DIGEST_LENGTH];
    return SHA1((const unsigned char *)salted, (size_t)length, digest) &&
           EVP_EncodeBlock((unsigned char *)proof, digest, sizeof digest) == PROOF_LENGTH;
}

spi_page_response spi_websocket_accept(struct MHD_Connection *connection, MHD_UpgradeHandler serve,
                                       void *user) {
    const char *key = header(connection, "Sec-WebSocket-Key");
    if (strlen(key) != KEY_LENGTH) {
        return spi_page_response_text(MHD_HTTP_UPGRADE_REQUIRED, "open this as a WebSocket");
    }
    if (!is_from_our_page(connection)) {
        return spi_page_response_text(MHD_HTTP_FORBIDDEN, "only the page itself may open this");
    }
    char proof[PROOF_LENGTH + 1];
    struct MHD_Response *body =
        prove(key, proof) ? MHD_create_response_for_upgrade(serve, user) : NULL;
    if (body && (MHD_add_response_header(body, "Upgrade", "websocket") != MHD_YES ||
                 MHD_add_response_header(body, "Sec-WebSocket-Accept", proof) != MHD_YES)) {
        MHD_destroy_response(body);
        body = NULL;
    }
    return (spi_page_response){MHD_HTTP_SWITCHING_PROTOCOLS, "application/json", body};
}

bool spi_websocket_is_open(const spi_websocket *self) {
    return !*self->stopping && poll(&(struct pollfd){self->descriptor, POLLIN}, 1, 0) <= 0;
}

static bool send_all(const spi_websocket *self, const void *bytes, size_t size, int flags) {
    for (size_t done = 0; done < size;) {
        ssize_t sent = send(self->descriptor, (const char *)bytes + done, size - done,
                            flags | MSG_DONTWAIT | MSG_NOSIGNAL);
        if (sent >= 0) {
            done += (size_t)sent;
        } else if (errno == EAGAIN && spi_websocket_is_open(self)) {
            poll(&(struct pollfd){self->descriptor, POLLOUT}, 1, WAIT_MS);
        } else {
            return false;
        }
    }
    return true;
}

bool spi_websocket_send(const spi_websocket *self, const char *text, size_t size) {
    uint8_t head[10] = {WHOLE_TEXT, (uint8_t)size};
    size_t size_bytes = 0;
    if (size >= SIZE_IN_2_BYTES) {
        head[1] = size > UINT16_MAX ? SIZE_IN_8_BYTES : SIZE_IN_2_BYTES;
        size_bytes = size > UINT16_MAX ? 8 : 2;
    }
    for (size_t i = 0; i < size_bytes; i++) {
        head[2 + i] = (uint8_t)((uint64_t)size >> 8 * (size_bytes - 1 - i));
    }
    return send_all(self, head, 2 + size_bytes, MSG_MORE) && send_all(self, text, size, 0);
}

void spi_websocket_close(const spi_websocket *self) {
    if (!*self->stopping) {
        (void)send_all(self, (const uint8_t[]){CLOSING, 0}, 2, 0);
    }
    MHD_upgrade_action(self->handle, MHD_UPGRADE_ACTION_CLOSE);
}
