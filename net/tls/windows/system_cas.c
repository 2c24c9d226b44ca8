#include "net/tls/system_cas.h"

/* Before OpenSSL's headers, which take back the names that the two share. */
#include <windows.h>

#include <wincrypt.h>

#include <openssl/ssl.h>
#include <string.h>

/* The user's view of a store, which takes in the machine's and those of group policy. */
static HCERTSTORE open_store(const wchar_t *name) {
    return CertOpenStore(CERT_STORE_PROV_SYSTEM_W, 0, 0,
                         CERT_SYSTEM_STORE_CURRENT_USER | CERT_STORE_READONLY_FLAG, name);
}

/* Windows trusts some roots only for signing code or mail, and keeps others with every use off. */
static bool is_for_servers(const CERT_CONTEXT *certificate) {
    union {
        CERT_ENHKEY_USAGE list;
        char room[4096];
    } uses;
    DWORD size = sizeof uses;
    SetLastError(0);
    if (!CertGetEnhancedKeyUsage(certificate, 0, &uses.list, &size)) {
        return false;
    }
    for (DWORD i = 0; i < uses.list.cUsageIdentifier; i++) {
        if (strcmp(uses.list.rgpszUsageIdentifier[i], szOID_PKIX_KP_SERVER_AUTH) == 0) {
            return true;
        }
    }
    bool is_unrestricted = GetLastError() == (DWORD)CRYPT_E_NOT_FOUND;
    return uses.list.cUsageIdentifier == 0 && is_unrestricted;
}

static bool is_in(HCERTSTORE store, const CERT_CONTEXT *certificate) {
    const CERT_CONTEXT *found = CertFindCertificateInStore(store, X509_ASN_ENCODING, 0,
                                                           CERT_FIND_EXISTING, certificate, NULL);
    CertFreeCertificateContext(found);
    return found != NULL;
}

/* One that OpenSSL cannot read is left out, and costs only the servers that it signed. */
static void trust(SSL_CTX *context, const CERT_CONTEXT *certificate) {
    const unsigned char *bytes = certificate->pbCertEncoded;
    X509 *parsed = d2i_X509(NULL, &bytes, (long)certificate->cbCertEncoded);
    if (parsed) {
        (void)X509_STORE_add_cert(SSL_CTX_get_cert_store(context), parsed);
    }
    X509_free(parsed);
}

/* Asking Windows to judge each chain instead would let it wait for the network. */
bool spi_tls_trust_system_cas(spi_tls_context *context, const char *root) {
    (void)root;
    HCERTSTORE roots = open_store(L"Root");
    if (!roots) {
        return false;
    }
    HCERTSTORE distrusted = open_store(L"Disallowed");
    for (const CERT_CONTEXT *next = NULL; (next = CertEnumCertificatesInStore(roots, next));) {
        if (is_for_servers(next) && !(distrusted && is_in(distrusted, next))) {
            trust(context, next);
        }
    }
    if (distrusted) {
        CertCloseStore(distrusted, 0);
    }
    CertCloseStore(roots, 0);
    return true;
}
