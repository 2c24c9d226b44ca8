#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "tests/client/linking/hosts.h"
#include "tests/support/certificates.h"
#include "tests/support/server.h"
#include "tests/support/test.h"

/* Commands: the shared and the static library, each in a program and in a plugin. */
static const char *const HOSTS[] = {TEST_HOSTS};

static test_certificates certificates;
static test_server server;

static void begin(void) {
    certificates_make(&certificates);
    server_start(&server, (const char *[]){"--tls-cert", certificates.certificate_path, "--tls-key",
                                           certificates.key_path, NULL});
}

static void end(void) {
    server_stop(&server);
    certificates_remove(&certificates);
}

/* Returns what it printed, until the next call. */
static const char *run(int host, const char *address) {
    static char output[2048];
    char command[3 * PATH_MAX];
    snprintf(command, sizeof command, "%s %s 2>&1", HOSTS[host], address);
    FILE *pipe = popen(command, "r");
    ck_assert_ptr_nonnull(pipe);
    output[fread(output, 1, sizeof output - 1, pipe)] = '\0';
    ck_assert_msg(pclose(pipe) == 0, "%s failed: %s", command, output);
    return output;
}

TEST_EACH(the_sdk_speaks_tls_beside_an_engines_own_libraries, SPI_COUNT(HOSTS)) {
    begin();
    setenv("SSL_CERT_FILE", certificates.ca_path, 1);
    ck_assert_str_eq(run(_i, server.address), "answered\nanswered\n");
    end();
}

TEST_EACH(it_still_refuses_a_server_that_the_system_does_not_trust, SPI_COUNT(HOSTS)) {
    begin();
    assert_contains(run(_i, server.address), "is not trusted");
    end();
}

/* c-ares refuses this domain without asking any name server. */
TEST_EACH(it_looks_names_up_with_its_own_resolver, SPI_COUNT(HOSTS)) {
    assert_contains(run(_i, "nowhere.onion:7466"), "the host cannot be found");
}

TEST_EACH(it_ignores_the_machines_openssl_configuration, SPI_COUNT(HOSTS)) {
    begin();
    char path[128];
    snprintf(path, sizeof path, "%s/openssl.cnf", certificates.folder);
    FILE *file = fopen(path, "w");
    ck_assert_ptr_nonnull(file);
    /* An OpenSSL that obeyed this would have no cipher. */
    fputs("openssl_conf = all\n[all]\nalg_section = wanted\n"
          "[wanted]\ndefault_properties = provider=absent\n",
          file);
    ck_assert_int_eq(fclose(file), 0);
    setenv("OPENSSL_CONF", path, 1);
    setenv("SSL_CERT_FILE", certificates.ca_path, 1);
    ck_assert_str_eq(run(_i, server.address), "answered\nanswered\n");
    end();
}
