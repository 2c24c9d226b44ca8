/* A headless Chromium with one tab, driven over its DevTools pipe. It ends with the test. */
#ifndef TESTS_CLI_PAGE_BROWSER_H
#define TESTS_CLI_PAGE_BROWSER_H

#include <stdio.h>
#include <sys/types.h>

/* An expression: whether the canvas with that id has a pixel of that colour. */
#define HAS_COLOUR(canvas, abgr)                                                                   \
    "(c => new Uint32Array(c.getContext('2d').getImageData(0, 0, c.width, c.height).data.buffer)"  \
    ".includes(" abgr "))(document.getElementById('" canvas "'))"

typedef struct test_browser {
    pid_t pid;
    FILE *commands;
    FILE *replies;
    int last_id;
    char tab[64];            /* the id of our attachment to it */
    char folder[40];         /* all that the browser writes */
    void (*meanwhile)(void); /* optional: called again and again during a wait */
} test_browser;

/* Opens 127.0.0.1 at that port. */
void browser_open(test_browser *browser, unsigned port);
void browser_close(test_browser *browser);

/* Waits until a JavaScript expression is, or resolves to, true. If it never is, or the page throws
 * or breaks its security policy, the test fails. */
void browser_await(test_browser *browser, const char *expression);

/* Waits until the element with that id is visible and shows `part`, which has no backquote. */
void browser_await_text(test_browser *browser, const char *id, const char *part);

#endif
