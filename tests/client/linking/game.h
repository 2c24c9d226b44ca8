/* What the hosts do with the SDK. */
#ifndef TESTS_CLIENT_LINKING_GAME_H
#define TESTS_CLIENT_LINKING_GAME_H

/* Sends a tick over TLS, trusting the system's CAs. Prints "answered", or else why it was not. */
__attribute__((visibility("default"))) void game_play(const char *address);

#endif
