/* Starts an OpenSSL that is linked in, and so is ours alone. With this file in a link, the linker
 * has no use for net/tls/start.c. */
#include <dlfcn.h>
#include <openssl/crypto.h>

#include "net/tls/start.h"

/* OpenSSL leaves a destructor with each thread that used it, which must outlive any dlclose. The
 * file that we are in may be a game's plugin, whose link is not ours to give a flag. */
static void stay_loaded(void) {
    static const char here = 0;
    Dl_info file;
    void *handle = dladdr(&here, &file)
                       ? dlopen(file.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE)
                       : NULL;
    if (handle) {
        dlclose(handle);
    }
}

/* The machine's openssl.cnf is for another build, and would load that one's modules. An exit
 * handler would take OpenSSL from threads and destructors that still use a client. */
bool spi_tls_start(void) {
    stay_loaded();
    return OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG | OPENSSL_INIT_NO_ATEXIT, NULL) == 1;
}
