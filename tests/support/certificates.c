#include "tests/support/certificates.h"

#include <dirent.h>
#include <openssl/pem.h>
#include <openssl/x509v3.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/support/test.h"

enum {
    DAY = 24 * 60 * 60
};

typedef struct identity {
    EVP_PKEY *key;
    X509 *certificate;
} identity;

static identity begin(const char *name, int days) {
    identity made = {EVP_EC_gen("P-256"), X509_new()};
    ck_assert(made.key && made.certificate);
    ck_assert(X509_set_version(made.certificate, X509_VERSION_3));
    ck_assert(ASN1_INTEGER_set(X509_get_serialNumber(made.certificate), 1));
    ck_assert(X509_gmtime_adj(X509_getm_notBefore(made.certificate), -30L * DAY));
    ck_assert(X509_gmtime_adj(X509_getm_notAfter(made.certificate), (long)days * DAY));
    ck_assert(X509_NAME_add_entry_by_txt(X509_get_subject_name(made.certificate), "CN",
                                         MBSTRING_ASC, (const unsigned char *)name, -1, -1, 0));
    ck_assert(X509_set_pubkey(made.certificate, made.key));
    return made;
}

static void sign(X509 *certificate, int extension_id, const char *value, const identity *issuer) {
    X509_EXTENSION *extension = X509V3_EXT_conf_nid(NULL, NULL, extension_id, value);
    ck_assert(extension && X509_add_ext(certificate, extension, -1));
    X509_EXTENSION_free(extension);
    ck_assert(X509_set_issuer_name(certificate, X509_get_subject_name(issuer->certificate)));
    ck_assert(X509_sign(certificate, issuer->key, EVP_sha256()));
}

static void forget(identity *forgotten) {
    EVP_PKEY_free(forgotten->key);
    X509_free(forgotten->certificate);
}

static BIO *create_file(char path[96], const char *folder, const char *name) {
    (void)snprintf(path, 96, "%.63s/%.24s", folder, name);
    BIO *file = BIO_new_file(path, "w+");
    ck_assert_ptr_nonnull(file);
    return file;
}

static void save(test_certificates *made, const identity *ca, const identity *server) {
    BIO *file = create_file(made->ca_path, made->folder, "ca.pem");
    ck_assert(PEM_write_bio_X509(file, ca->certificate) && BIO_seek(file, 0) == 0);
    ck_assert_int_gt(BIO_read(file, made->ca_pem, sizeof made->ca_pem - 1), 0);
    BIO_free(file);

    file = create_file(made->certificate_path, made->folder, "server.pem");
    ck_assert(PEM_write_bio_X509(file, server->certificate));
    BIO_free(file);

    file = create_file(made->key_path, made->folder, "server.key");
    ck_assert(PEM_write_bio_PrivateKey(file, server->key, NULL, NULL, 0, NULL, NULL));
    BIO_free(file);
}

void certificates_make_for(test_certificates *certificates, const char *names, int days) {
    *certificates = (test_certificates){.folder = "/tmp/sixphase-test-XXXXXX"};
    ck_assert_ptr_nonnull(mkdtemp(certificates->folder));
    identity ca = begin(certificates->folder, 1); /* so that no two CAs share a name */
    sign(ca.certificate, NID_basic_constraints, "critical,CA:TRUE", &ca);
    identity server = begin("a test server", days);
    sign(server.certificate, NID_subject_alt_name, names, &ca);
    save(certificates, &ca, &server);
    forget(&ca);
    forget(&server);
}

void certificates_make(test_certificates *certificates) {
    certificates_make_for(certificates, TEST_LOOPBACK_NAMES, 1);
}

void certificates_remove(test_certificates *certificates) {
    DIR *folder = opendir(certificates->folder);
    ck_assert_ptr_nonnull(folder);
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        (void)unlinkat(dirfd(folder), entry->d_name, 0); /* which refuses "." and ".." */
    }
    closedir(folder);
    ck_assert_int_eq(rmdir(certificates->folder), 0);
}
