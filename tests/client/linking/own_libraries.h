/* Stands for an engine's own OpenSSL, nghttp2 and c-ares, which it exports. They abort if anyone
 * but the engine calls them. */
#ifndef TESTS_CLIENT_LINKING_OWN_LIBRARIES_H
#define TESTS_CLIENT_LINKING_OWN_LIBRARIES_H

/* Calls each function by its name, as the engine and as one of its modules would, and aborts
 * unless the engine's own answers. */
void own_libraries_use(void);

#endif
