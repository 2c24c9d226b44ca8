/* A headless Chromium driven over its DevTools pipe. It ends with the test. */
#ifndef TESTS_CLI_PAGE_BROWSER_H
#define TESTS_CLI_PAGE_BROWSER_H

#include <stdio.h>
#include <sys/types.h>

/* An expression: whether the canvas with that id has a pixel of that colour. */
#define HAS_COLOUR(canvas, abgr)                                                                   \
    "(c => new Uint32Array(c.getContext('2d').getImageData(0, 0, c.width, c.height).data.buffer)"  \
    ".includes(" abgr "))(document.getElementById('" canvas "'))"

/* An expression: sweeps the pointer back in time, at that height in the timeline, until all these
 * texts are written on it at once. */
#define POINTING_TELLS(y, texts)                                                                   \
    "(async canvas => {"                                                                           \
    "  const written = [];"                                                                        \
    "  canvas.getContext('2d').fillText = text => written.push(text);"                             \
    "  const {left, right, top} = canvas.getBoundingClientRect();"                                 \
    "  for (let clientX = right - 200; clientX > left; clientX -= 6) {"                            \
    "    written.length = 0;"                                                                      \
    "    canvas.dispatchEvent(new PointerEvent('pointermove', {clientX, clientY: top + " #y "}));" \
    "    await new Promise(requestAnimationFrame);"                                                \
    "    if ([" texts "].every(text => written.includes(text))) return true;"                      \
    "  }"                                                                                          \
    "  return false;"                                                                              \
    "})(document.getElementById('timeline'))"

typedef struct test_tab {
    char id[64]; /* of our attachment to it */
} test_tab;

typedef struct test_browser {
    pid_t pid;
    FILE *commands;
    FILE *replies;
    int last_id;
    test_tab tab; /* the one that all else here acts on */
    unsigned port;
    char folder[40];         /* all that the browser writes */
    void (*meanwhile)(void); /* optional: called again and again during a wait */
} test_browser;

/* Opens 127.0.0.1 at that port. */
void browser_open(test_browser *browser, unsigned port);
void browser_close(test_browser *browser);

/* Opens the page in a new tab, with `place` after its "#". */
void browser_open_tab(test_browser *browser, const char *place);
/* Brings it to the front. */
void browser_show_tab(test_browser *browser, test_tab tab);
void browser_resize(test_browser *browser, int width, int height);

/* Presses a key, by its name in KeyboardEvent.key, which "Shift+" may go before. */
void browser_press(test_browser *browser, const char *key);

/* Waits until a JavaScript expression is, or resolves to, true. If it never is, or the page throws
 * or breaks its security policy, the test fails. */
void browser_await(test_browser *browser, const char *expression);

/* Waits until the element with that id is visible and shows `part`, which has no backquote. */
void browser_await_text(test_browser *browser, const char *id, const char *part);

#endif
