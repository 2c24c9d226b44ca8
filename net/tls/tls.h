/* One side of a TLS connection: bytes in, bytes out. It has no socket, and no queue of its own
 * beyond one unfinished record, so an idle one holds little memory.
 *
 * Whatever is for the peer is appended to the `output` that a function is given. Send it after
 * every call, also after one that failed: it then holds the alert that tells the peer why. */
#ifndef SPI_NET_TLS_TLS_H
#define SPI_NET_TLS_TLS_H

#include <sys/types.h>

#include "base/buffer.h"
#include "net/tls/context.h"

enum {
    SPI_TLS_RECORD_SIZE = 16 << 10 /* the most that one spi_tls_decrypt gives */
};

typedef struct spi_tls spi_tls;

typedef enum spi_tls_state {
    SPI_TLS_SHAKING_HANDS,
    SPI_TLS_OPEN,
    /* The rest are ends. */
    SPI_TLS_CLOSED,    /* the peer has said goodbye */
    SPI_TLS_UNTRUSTED, /* the server's certificate failed our check, or the client's check */
    SPI_TLS_NOT_TLS,   /* the peer's first bytes are something else */
    SPI_TLS_BROKEN,    /* anything else, such as a corrupt record or no memory */
} spi_tls_state;

/* The server's side. Returns NULL when memory runs out. The allocator must outlive it. */
spi_tls *spi_tls_accept(spi_tls_context *context, const spi_allocator *allocator);

/* The client's side. The certificate must be for `name`: a host's name of 1 to 255 bytes, which is
 * also sent as SNI, or an IP address. Its first spi_tls_decrypt, of no bytes, says hello. */
spi_tls *spi_tls_connect(spi_tls_context *context, const char *name,
                         const spi_allocator *allocator);

/* Does nothing for NULL. */
void spi_tls_free(spi_tls *tls);

spi_tls_state spi_tls_get_state(const spi_tls *tls);

/* Takes bytes from the peer, cut anywhere, and moves `*bytes` and `*size` past what it took; this
 * also drives the handshake. Returns how many bytes it put into `plain`: call it again until it
 * returns 0, when all are taken. Returns -1 with a sentence when the connection ends, after which
 * neither this nor spi_tls_encrypt may be called. */
ssize_t spi_tls_decrypt(spi_tls *tls, const uint8_t **bytes, size_t *size, uint8_t *plain,
                        size_t capacity, spi_buffer *output, spi_error *error);

/* Appends all of `plain` to `output` as records, or ends the connection. Only while it is open. */
bool spi_tls_encrypt(spi_tls *tls, const uint8_t *plain, size_t size, spi_buffer *output,
                     spi_error *error);

/* Says goodbye, if the connection is open or the peer has said so. Only spi_tls_free may follow. */
void spi_tls_shut_down(spi_tls *tls, spi_buffer *output);

#endif
