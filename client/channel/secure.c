#include "client/channel/secure.h"

#include <assert.h>

enum {
    INPUT_SIZE = 20 << 10, /* more than any record, so that a full read completes one */
    WRITE_SIZE = 4 * SPI_TLS_RECORD_SIZE,
};

_Static_assert(INPUT_SIZE + SPI_TLS_RECORD_SIZE < SPI_SECURE_READ_SIZE,
               "one read's input fits, with the record that the last left unfinished");

struct spi_secure {
    const spi_allocator *allocator;
    spi_transport inner;
    spi_tls *tls;
    spi_buffer output;
    size_t encrypted; /* plain bytes that went into `output`, and are not yet counted as written */
    spi_error end;    /* once TLS has ended */
    uint8_t input[INPUT_SIZE];
};

static bool has_ended(const spi_secure *secure) {
    return spi_tls_get_state(secure->tls) > SPI_TLS_OPEN;
}

static ssize_t report_end(const spi_secure *secure, spi_error *error) {
    bool is_plain = spi_tls_get_state(secure->tls) == SPI_TLS_NOT_TLS;
    spi_fail(error, "%s%s", secure->end.message,
             is_plain ? "; was sixphased started with --tls-cert?" : "");
    return -1;
}

static bool flush(spi_secure *secure, spi_error *error) {
    spi_buffer *output = &secure->output;
    while (output->size > 0) {
        ssize_t count = secure->inner.write(secure->inner.self, output->bytes, output->size, error);
        if (count <= 0) {
            return count == 0;
        }
        spi_buffer_consume(output, (size_t)count);
    }
    return true;
}

static size_t decrypt(spi_secure *secure, size_t input_size, uint8_t *plain, size_t capacity) {
    const uint8_t *input = secure->input;
    size_t size = 0;
    for (;;) {
        ssize_t count = spi_tls_decrypt(secure->tls, &input, &input_size, plain + size,
                                        capacity - size, &secure->output, &secure->end);
        if (count <= 0) {
            return size;
        }
        size += (size_t)count;
    }
}

static ssize_t secure_read(void *self, uint8_t *bytes, size_t capacity, spi_error *error) {
    assert(capacity >= SPI_SECURE_READ_SIZE);
    spi_secure *secure = self;
    size_t size = 0;
    if (!has_ended(secure)) {
        ssize_t count = secure->inner.read(secure->inner.self, secure->input, INPUT_SIZE, error);
        if (count <= 0) {
            return count;
        }
        size = decrypt(secure, (size_t)count, bytes, capacity);
    }
    return size == 0 && has_ended(secure) ? report_end(secure, error) : (ssize_t)size;
}

static ssize_t secure_write(void *self, const uint8_t *bytes, size_t size, spi_error *error) {
    spi_secure *secure = self;
    if (spi_tls_get_state(secure->tls) == SPI_TLS_OPEN && secure->encrypted == 0) {
        secure->encrypted = size < WRITE_SIZE ? size : WRITE_SIZE;
        spi_tls_encrypt(secure->tls, bytes, secure->encrypted, &secure->output, &secure->end);
    }
    if (has_ended(secure)) {
        return report_end(secure, error);
    }
    if (!flush(secure, error)) {
        return -1;
    }
    size_t written = secure->output.size == 0 ? secure->encrypted : 0;
    secure->encrypted -= written;
    return (ssize_t)written;
}

static struct pollfd secure_pollfd(const void *self, bool wants_to_write) {
    const spi_secure *secure = self;
    bool shaking_hands = spi_tls_get_state(secure->tls) == SPI_TLS_SHAKING_HANDS;
    return secure->inner.pollfd(secure->inner.self,
                                shaking_hands ? secure->output.size > 0 : wants_to_write);
}

static void secure_close(void *self) {
    spi_secure *secure = self;
    /* The goodbye, or the alert that says what was wrong, goes if there is room for it. */
    spi_error ignored;
    spi_tls_shut_down(secure->tls, &secure->output);
    flush(secure, &ignored);
    secure->inner.close(secure->inner.self);
    spi_secure_free(secure);
}

spi_secure *spi_secure_create(spi_tls_context *context, const char *name,
                              const spi_allocator *allocator) {
    spi_secure *secure = spi_allocate_zeroed(allocator, 1, sizeof *secure);
    if (!secure) {
        return NULL;
    }
    secure->allocator = allocator;
    secure->output.allocator = allocator;
    secure->tls = spi_tls_connect(context, name, allocator);
    if (!secure->tls) {
        spi_secure_free(secure);
        return NULL;
    }
    uint8_t nothing = 0;
    decrypt(secure, 0, &nothing, 1); /* says hello */
    return secure;
}

spi_transport spi_secure_wrap(spi_secure *secure, const spi_transport *inner) {
    secure->inner = *inner;
    return (spi_transport){secure_read, secure_write, secure_pollfd, secure_close, secure};
}

spi_tls_state spi_secure_get_state(const spi_secure *secure) {
    return spi_tls_get_state(secure->tls);
}

void spi_secure_free(spi_secure *secure) {
    if (secure) {
        spi_tls_free(secure->tls);
        spi_buffer_free(&secure->output);
        spi_release(secure->allocator, secure);
    }
}
