/* A throw-away CA and a server's certificate from it, as PEM files in a private folder. */
#ifndef TESTS_SUPPORT_CERTIFICATES_H
#define TESTS_SUPPORT_CERTIFICATES_H

#define TEST_LOOPBACK_NAMES "DNS:localhost,IP:127.0.0.1,IP:::1"

typedef struct test_certificates {
    char folder[64];
    char ca_path[96];
    char certificate_path[96];
    char key_path[96];
    char ca_pem[2048]; /* what is in `ca_path` */
} test_certificates;

/* Makes a new CA, and a certificate for TEST_LOOPBACK_NAMES that is good for a day. */
void certificates_make(test_certificates *certificates);

/* The same for `names`, written as TEST_LOOPBACK_NAMES is. If `days` is negative it has expired. */
void certificates_make_for(test_certificates *certificates, const char *names, int days);

/* Removes the folder, with any file that the test has put there. */
void certificates_remove(test_certificates *certificates);

#endif
