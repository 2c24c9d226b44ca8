#include "net/tls/context.h"

#include <errno.h>
#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>
#include <string.h>

#include "base/text.h"
#include "net/tls/start.h"
#include "net/tls/system_cas.h"

static const unsigned char protocols[] = {2, 'h', '2'};

const char *spi_tls_take_reason(void) {
    const char *reason = ERR_reason_error_string(ERR_peek_error());
    ERR_clear_error();
    return reason ? reason : "no reason given";
}

static SSL_CTX *create(const SSL_METHOD *method, spi_error *error) {
    bool started = spi_tls_start();
    ERR_clear_error();
    SSL_CTX *context = started ? SSL_CTX_new(method) : NULL;
    /* The system's configuration may ask for more than TLS 1.2, and then stands. */
    if (!context || !SSL_CTX_set_cipher_list(context, "ECDHE+AESGCM:ECDHE+CHACHA20") ||
        (SSL_CTX_get_min_proto_version(context) < TLS1_2_VERSION &&
         !SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION))) {
        spi_fail(error, "TLS cannot be set up (%s)", spi_tls_take_reason());
        SSL_CTX_free(context);
        return NULL;
    }
    /* Connections last for hours, so resuming one would save nothing worth a cache. */
    SSL_CTX_set_options(context,
                        SSL_OP_NO_RENEGOTIATION | SSL_OP_NO_COMPRESSION | SSL_OP_NO_TICKET);
    SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
    SSL_CTX_set_num_tickets(context, 0);
    SSL_CTX_set_mode(context, SSL_MODE_RELEASE_BUFFERS);
    return context;
}

/* Without this, OpenSSL would ask on the terminal. `asked` is NULL or a bool. */
/* NOLINTNEXTLINE(readability-non-const-parameter): the type is OpenSSL's */
static int refuse_passphrase(char *passphrase, int capacity, int writing, void *asked) {
    (void)passphrase, (void)capacity, (void)writing;
    if (asked) {
        *(bool *)asked = true;
    }
    return -1;
}

/* ---- A server's ------------------------------------------------------------------------------ */

static FILE *open_file(const char *path, spi_error *error) {
    FILE *file = fopen(path, "re");
    /* A folder opens, and fails only when it is read. */
    if (file && (ungetc(getc(file), file) != EOF || !ferror(file))) {
        return file;
    }
    const char *reason = strerror(errno);
    spi_fail(error, "%s: cannot be read (%c%s)", path, spi_ascii_lower(reason[0]), reason + 1);
    if (file) {
        (void)fclose(file);
    }
    return NULL;
}

static bool use_chain(SSL_CTX *context, const char *path, spi_error *error) {
    FILE *file = open_file(path, error);
    if (!file) {
        return false;
    }
    (void)fclose(file);
    return SSL_CTX_use_certificate_chain_file(context, path) == 1 ||
           spi_fail(error, "%s: is not a usable chain of PEM certificates (%s)", path,
                    spi_tls_take_reason());
}

static EVP_PKEY *read_key(const char *path, spi_error *error) {
    FILE *file = open_file(path, error);
    if (!file) {
        return NULL;
    }
    bool asked = false;
    EVP_PKEY *key = PEM_read_PrivateKey(file, NULL, refuse_passphrase, &asked);
    (void)fclose(file);
    if (!key) {
        spi_fail(error, "%s: %s", path,
                 asked ? "the key needs a passphrase; decrypt it with `openssl pkey`"
                       : "holds no PEM private key");
    }
    return key;
}

static bool use_key(SSL_CTX *context, const char *path, const char *chain_path, spi_error *error) {
    EVP_PKEY *key = read_key(path, error);
    if (!key) {
        return false;
    }
    bool used = X509_check_private_key(SSL_CTX_get0_certificate(context), key) == 1 &&
                SSL_CTX_use_PrivateKey(context, key) == 1;
    EVP_PKEY_free(key);
    return used || spi_fail(error, "%s: the key does not match the first certificate in %s", path,
                            chain_path);
}

static int choose_protocol(SSL *ssl, const unsigned char **chosen, unsigned char *chosen_size,
                           const unsigned char *offered, unsigned offered_size, void *user) {
    (void)ssl, (void)user;
    int result = SSL_select_next_proto((unsigned char **)chosen, chosen_size, protocols,
                                       sizeof protocols, offered, offered_size);
    return result == OPENSSL_NPN_NEGOTIATED ? SSL_TLSEXT_ERR_OK : SSL_TLSEXT_ERR_ALERT_FATAL;
}

spi_tls_context *spi_tls_context_for_server(const char *chain_path, const char *key_path,
                                            spi_error *error) {
    SSL_CTX *context = create(TLS_server_method(), error);
    if (!context) {
        return NULL;
    }
    SSL_CTX_set_default_passwd_cb(context, refuse_passphrase);
    SSL_CTX_set_alpn_select_cb(context, choose_protocol, NULL);
    if (!use_chain(context, chain_path, error) || !use_key(context, key_path, chain_path, error)) {
        SSL_CTX_free(context);
        context = NULL;
    }
    ERR_clear_error();
    return context;
}

/* ---- A client's ------------------------------------------------------------------------------ */

static bool trust_text(SSL_CTX *context, const char *pem, spi_error *error) {
    BIO *text = BIO_new_mem_buf(pem, -1);
    size_t count = 0;
    for (bool added = text != NULL; added; count += added) {
        X509 *certificate = PEM_read_bio_X509_AUX(text, NULL, refuse_passphrase, NULL);
        added = certificate && X509_STORE_add_cert(SSL_CTX_get_cert_store(context), certificate);
        X509_free(certificate);
    }
    BIO_free(text);
    if (ERR_GET_REASON(ERR_peek_last_error()) != PEM_R_NO_START_LINE) {
        return spi_fail(error, "certificate %zu of the CA cannot be read (%s)", count + 1,
                        spi_tls_take_reason());
    }
    /* What the user names is trusted even if it is not a root. */
    X509_VERIFY_PARAM_set_flags(SSL_CTX_get0_param(context), X509_V_FLAG_PARTIAL_CHAIN);
    return count > 0 ||
           spi_fail(error, "the CA holds no PEM certificate (-----BEGIN CERTIFICATE-----)");
}

static bool trust_system(SSL_CTX *context, spi_error *error) {
    return spi_tls_trust_system_cas(context, "") ||
           spi_fail(error, "the system's CAs cannot be loaded (%s)", spi_tls_take_reason());
}

spi_tls_context *spi_tls_context_for_client(const char *ca_pem, spi_error *error) {
    SSL_CTX *context = create(TLS_client_method(), error);
    if (!context) {
        return NULL;
    }
    SSL_CTX_set_verify(context, SSL_VERIFY_PEER, NULL);
    bool ready = SSL_CTX_set_alpn_protos(context, protocols, sizeof protocols) == 0 ||
                 spi_fail(error, "TLS cannot be set up (%s)", spi_tls_take_reason());
    if (!ready || !(ca_pem ? trust_text(context, ca_pem, error) : trust_system(context, error))) {
        SSL_CTX_free(context);
        context = NULL;
    }
    ERR_clear_error();
    return context;
}

void spi_tls_context_release(spi_tls_context *context) {
    SSL_CTX_free(context);
}
