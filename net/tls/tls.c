#include "net/tls/tls.h"

#include <assert.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>
#include <string.h>

struct spi_tls {
    const spi_allocator *allocator;
    SSL *ssl;
    BIO_METHOD *method;
    spi_tls_state state;
    bool heard; /* the peer has sent a byte */
    bool out_of_memory;

    /* The caller's, for the length of one call. */
    const uint8_t *input;
    size_t input_size;
    spi_buffer *output;

    char name[]; /* that a client verifies */
};

/* ---- OpenSSL's view of the caller's bytes ---------------------------------------------------- */

static int give_input(BIO *bio, char *bytes, size_t capacity, size_t *given) {
    spi_tls *tls = BIO_get_data(bio);
    BIO_clear_retry_flags(bio);
    *given = tls->input_size < capacity ? tls->input_size : capacity;
    if (*given == 0) {
        BIO_set_retry_read(bio);
        return 0;
    }
    memcpy(bytes, tls->input, *given);
    tls->input += *given;
    tls->input_size -= *given;
    return 1;
}

static int take_output(BIO *bio, const char *bytes, size_t size, size_t *taken) {
    spi_tls *tls = BIO_get_data(bio);
    BIO_clear_retry_flags(bio);
    tls->out_of_memory = tls->out_of_memory || !spi_buffer_append(tls->output, bytes, size);
    *taken = tls->out_of_memory ? 0 : size;
    return !tls->out_of_memory;
}

static long control(BIO *bio, int command, long number, void *pointer) {
    (void)bio, (void)number, (void)pointer;
    return command == BIO_CTRL_FLUSH;
}

static bool attach(spi_tls *tls) {
    tls->method = BIO_meth_new(BIO_TYPE_SOURCE_SINK, "sixphase");
    if (!tls->method) {
        return false;
    }
    BIO_meth_set_read_ex(tls->method, give_input);
    BIO_meth_set_write_ex(tls->method, take_output);
    BIO_meth_set_ctrl(tls->method, control);
    BIO *bio = BIO_new(tls->method);
    if (!bio) {
        return false;
    }
    BIO_set_data(bio, tls);
    BIO_set_init(bio, 1);
    SSL_set_bio(tls->ssl, bio, bio);
    return true;
}

/* ---- Making and freeing ---------------------------------------------------------------------- */

static spi_tls *create(SSL_CTX *context, const char *name, const spi_allocator *allocator) {
    size_t name_size = strlen(name) + 1;
    spi_tls *tls = spi_allocate_zeroed(allocator, 1, sizeof *tls + name_size);
    if (!tls) {
        return NULL;
    }
    memcpy(tls->name, name, name_size);
    tls->allocator = allocator;
    tls->ssl = SSL_new(context);
    if (!tls->ssl || !attach(tls)) {
        spi_tls_free(tls);
        return NULL;
    }
    return tls;
}

spi_tls *spi_tls_accept(spi_tls_context *context, const spi_allocator *allocator) {
    spi_tls *tls = create(context, "", allocator);
    if (tls) {
        SSL_set_accept_state(tls->ssl);
    }
    return tls;
}

static bool expect_name(spi_tls *tls) {
    X509_VERIFY_PARAM *check = SSL_get0_param(tls->ssl);
    if (X509_VERIFY_PARAM_set1_ip_asc(check, tls->name)) {
        return true; /* SNI may not carry an address */
    }
    /* The dot that makes a name absolute is in neither certificates nor SNI. */
    size_t length = strlen(tls->name);
    if (length > 1 && tls->name[length - 1] == '.') {
        tls->name[length - 1] = '\0';
    }
    X509_VERIFY_PARAM_set_hostflags(check, X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS);
    /* To OpenSSL a leading dot means any name in that domain, and a lone dot none. */
    return X509_VERIFY_PARAM_set1_host(check, tls->name[0] == '.' ? "." : tls->name, 0) &&
           SSL_set_tlsext_host_name(tls->ssl, tls->name);
}

spi_tls *spi_tls_connect(spi_tls_context *context, const char *name,
                         const spi_allocator *allocator) {
    assert(*name); /* or OpenSSL would check no name */
    spi_tls *tls = create(context, name, allocator);
    if (!tls || !expect_name(tls)) {
        spi_tls_free(tls);
        return NULL;
    }
    SSL_set_connect_state(tls->ssl);
    return tls;
}

void spi_tls_free(spi_tls *tls) {
    if (tls) {
        SSL_free(tls->ssl);
        BIO_meth_free(tls->method);
        ERR_clear_error();
        spi_release(tls->allocator, tls);
    }
}

spi_tls_state spi_tls_get_state(const spi_tls *tls) {
    return tls->state;
}

/* ---- Ends ------------------------------------------------------------------------------------ */

static const char *peer(const spi_tls *tls) {
    return SSL_is_server(tls->ssl) ? "client" : "server";
}

static void explain_distrust(const spi_tls *tls, long verdict, spi_error *error) {
    const char *reason = X509_verify_cert_error_string(verdict);
    if (verdict == X509_V_ERR_HOSTNAME_MISMATCH || verdict == X509_V_ERR_IP_ADDRESS_MISMATCH) {
        spi_fail(error,
                 "the server's certificate is not for \"%s\"; give a server name that it is for",
                 tls->name);
    } else if (verdict == X509_V_ERR_CERT_HAS_EXPIRED || verdict == X509_V_ERR_CERT_NOT_YET_VALID) {
        spi_fail(error, "the server's certificate is not valid now (%s)", reason);
    } else {
        spi_fail(error, "the server's certificate is not trusted (%s); give the CA that signed it",
                 reason);
    }
}

static bool is_about_our_certificate(int reason) {
    return reason == SSL_R_TLSV1_ALERT_UNKNOWN_CA || reason == SSL_R_SSLV3_ALERT_BAD_CERTIFICATE ||
           reason == SSL_R_SSLV3_ALERT_CERTIFICATE_EXPIRED ||
           reason == SSL_R_SSLV3_ALERT_CERTIFICATE_UNKNOWN;
}

static spi_tls_state explain(const spi_tls *tls, int code, spi_error *error) {
    long verdict = SSL_get_verify_result(tls->ssl);
    if (tls->out_of_memory || verdict == X509_V_ERR_OUT_OF_MEM) {
        spi_fail(error, "there is no memory for TLS");
        return SPI_TLS_BROKEN;
    }
    if (code == SSL_ERROR_ZERO_RETURN) {
        spi_fail(error, "the %s closed the connection", peer(tls));
        return SPI_TLS_CLOSED;
    }
    if (verdict != X509_V_OK) {
        explain_distrust(tls, verdict, error);
        return SPI_TLS_UNTRUSTED;
    }
    if (SSL_is_server(tls->ssl) && is_about_our_certificate(ERR_GET_REASON(ERR_peek_error()))) {
        spi_fail(error, "the client does not accept our certificate (%s)", spi_tls_take_reason());
        return SPI_TLS_UNTRUSTED;
    }
    spi_fail(error, "the TLS %s failed (%s)",
             tls->state == SPI_TLS_OPEN ? "connection" : "handshake", spi_tls_take_reason());
    return SPI_TLS_BROKEN;
}

/* After an SSL function gave no success. Returns true if it only waits for input. */
static bool survives(spi_tls *tls, int result, spi_error *error) {
    int code = SSL_get_error(tls->ssl, result);
    if (code == SSL_ERROR_WANT_READ && !tls->out_of_memory) {
        return true;
    }
    tls->state = explain(tls, code, error);
    ERR_clear_error();
    return false;
}

/* ---- Bytes ----------------------------------------------------------------------------------- */

/* OpenSSL would call plain text a "wrong version number". */
static bool check_first_byte(spi_tls *tls, spi_error *error) {
    if (tls->heard || tls->input_size == 0) {
        return true;
    }
    tls->heard = true;
    if (tls->input[0] == SSL3_RT_HANDSHAKE || tls->input[0] == SSL3_RT_ALERT) {
        return true;
    }
    tls->state = SPI_TLS_NOT_TLS;
    return spi_fail(error, "the %s does not speak TLS", peer(tls));
}

static bool shake_hands(spi_tls *tls, spi_error *error) {
    int result = SSL_do_handshake(tls->ssl);
    if (result != 1) {
        return survives(tls, result, error);
    }
    const unsigned char *protocol = NULL;
    unsigned size = 0;
    SSL_get0_alpn_selected(tls->ssl, &protocol, &size);
    /* A client that offers no protocol, as some proxies do, may still speak HTTP/2. */
    if (!SSL_is_server(tls->ssl) && (size != 2 || memcmp(protocol, "h2", 2) != 0)) {
        tls->state = SPI_TLS_BROKEN;
        return spi_fail(error, "the server speaks TLS but does not offer HTTP/2 (ALPN h2)");
    }
    tls->state = SPI_TLS_OPEN;
    return true;
}

static ssize_t decrypt(spi_tls *tls, uint8_t *plain, size_t capacity, spi_error *error) {
    if (tls->state == SPI_TLS_SHAKING_HANDS &&
        !(check_first_byte(tls, error) && shake_hands(tls, error))) {
        return -1;
    }
    size_t size = 0;
    if (tls->state == SPI_TLS_OPEN && !SSL_read_ex(tls->ssl, plain, capacity, &size)) {
        return survives(tls, 0, error) ? 0 : -1;
    }
    return (ssize_t)size;
}

ssize_t spi_tls_decrypt(spi_tls *tls, const uint8_t **bytes, size_t *size, uint8_t *plain,
                        size_t capacity, spi_buffer *output, spi_error *error) {
    assert(tls->state <= SPI_TLS_OPEN && capacity > 0);
    ERR_clear_error(); /* SSL_get_error would take another's error for ours */
    tls->input = *bytes;
    tls->input_size = *size;
    tls->output = output;
    ssize_t count = decrypt(tls, plain, capacity, error);
    *bytes = tls->input;
    *size = tls->input_size;
    tls->input_size = 0;
    return count;
}

bool spi_tls_encrypt(spi_tls *tls, const uint8_t *plain, size_t size, spi_buffer *output,
                     spi_error *error) {
    assert(tls->state == SPI_TLS_OPEN);
    ERR_clear_error();
    tls->output = output;
    size_t written = 0;
    if (size == 0 || SSL_write_ex(tls->ssl, plain, size, &written)) {
        return true;
    }
    tls->state = explain(tls, SSL_get_error(tls->ssl, 0), error);
    ERR_clear_error();
    return false;
}

void spi_tls_shut_down(spi_tls *tls, spi_buffer *output) {
    if (tls->state == SPI_TLS_OPEN || tls->state == SPI_TLS_CLOSED) {
        tls->output = output;
        (void)SSL_shutdown(tls->ssl);
        tls->state = SPI_TLS_CLOSED;
        ERR_clear_error();
    }
}
