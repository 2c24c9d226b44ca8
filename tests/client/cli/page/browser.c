#include "tests/client/cli/page/browser.h"

#include <fcntl.h>
#include <ftw.h>
#include <jansson.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "tests/support/test.h"

enum {
    PATIENCE_SECONDS = 60 /* catches a hang; it is no speed target */
};

/* Chromium reads commands from descriptor 3 and replies on 4. */
static _Noreturn void become_browser(const char *folder, int commands, int replies) {
    char profile[64];
    (void)snprintf(profile, sizeof profile, "--user-data-dir=%s", folder);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setpgid(0, 0);
    setenv("HOME", folder, 1);
    setenv("TMPDIR", folder, 1);
    int spare_commands = fcntl(commands, F_DUPFD_CLOEXEC, 5);
    int spare_replies = fcntl(replies, F_DUPFD_CLOEXEC, 5);
    dup2(spare_commands, 3);
    dup2(spare_replies, 4);
    execlp("chromium", "chromium", "--headless", "--remote-debugging-pipe", profile,
           "--window-size=1280,900", "--log-level=3", "--disable-gpu", "--disable-quic",
           "--disable-dev-shm-usage", "--no-first-run", "--disable-background-networking",
           "--disable-component-update", "--disable-sync", "--no-proxy-server",
           "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
           /* As root it does not start otherwise. */
           geteuid() == 0 ? "--no-sandbox" : NULL, NULL);
    _exit(127);
}

static json_t *receive(test_browser *browser) {
    char *text = NULL;
    size_t capacity = 0;
    ck_assert_msg(getdelim(&text, &capacity, '\0', browser->replies) > 0,
                  "chromium has ended, or is not installed");
    ck_assert_msg(!strstr(text, "\"Runtime.exceptionThrown\"") &&
                      !strstr(text, "\"source\":\"security\""),
                  "%.1500s", text);
    json_t *message = json_loads(text, 0, NULL);
    free(text);
    return message;
}

/* Takes over `parameters`. The caller releases the result, which is NULL after an error. */
static json_t *call(test_browser *browser, const char *method, json_t *parameters) {
    json_t *message =
        json_pack("{s:i,s:s,s:o*,s:s*}", "id", ++browser->last_id, "method", method, "params",
                  parameters, "sessionId", *browser->tab.id ? browser->tab.id : NULL);
    ck_assert_int_eq(json_dumpf(message, browser->commands, 0), 0);
    ck_assert(fputc('\0', browser->commands) == 0 && fflush(browser->commands) == 0);
    do {
        json_decref(message);
        message = receive(browser);
    } while (json_integer_value(json_object_get(message, "id")) != browser->last_id);
    json_t *result = json_incref(json_object_get(message, "result"));
    json_decref(message);
    return result;
}

static void attach_to_new_tab(test_browser *browser) {
    browser->tab = (test_tab){0};
    json_t *tab = call(browser, "Target.createTarget", json_pack("{s:s}", "url", "about:blank"));
    ck_assert_int_eq(json_object_set_new(tab, "flatten", json_true()), 0);
    json_t *attachment = call(browser, "Target.attachToTarget", tab);
    const char *id = json_string_value(json_object_get(attachment, "sessionId"));
    ck_assert_ptr_nonnull(id);
    (void)snprintf(browser->tab.id, sizeof browser->tab.id, "%s", id);
    json_decref(attachment);
}

void browser_open_tab(test_browser *browser, const char *place) {
    attach_to_new_tab(browser);
    json_decref(call(browser, "Runtime.enable", NULL));
    json_decref(call(browser, "Log.enable", NULL));
    json_t *url = json_sprintf("http://127.0.0.1:%u/#%s", browser->port, place);
    json_decref(call(browser, "Page.navigate", json_pack("{s:o}", "url", url)));
}

void browser_show_tab(test_browser *browser, test_tab tab) {
    browser->tab = tab;
    json_decref(call(browser, "Page.bringToFront", NULL));
}

void browser_resize(test_browser *browser, int width, int height) {
    json_decref(call(browser, "Emulation.setDeviceMetricsOverride",
                     json_pack("{s:i,s:i,s:i,s:b}", "width", width, "height", height,
                               "deviceScaleFactor", 1, "mobile", 0)));
}

void browser_press(test_browser *browser, const char *key) {
    enum {
        SHIFT = 8
    };
    bool shifted = strncmp(key, "Shift+", strlen("Shift+")) == 0;
    key += shifted ? strlen("Shift+") : 0;
    const char *text = strcmp(key, "Enter") == 0 ? "\r" : strlen(key) == 1 ? key : "";
    for (int up = 0; up < 2; up++) {
        json_decref(call(browser, "Input.dispatchKeyEvent",
                         json_pack("{s:s,s:s,s:s,s:i,s:i}", "type", up ? "keyUp" : "keyDown", "key",
                                   key, "text", text, "modifiers", shifted ? SHIFT : 0,
                                   "windowsVirtualKeyCode", strcmp(key, "Tab") == 0 ? '\t' : 0)));
    }
}

void browser_open(test_browser *browser, unsigned port) {
    *browser = (test_browser){.port = port, .folder = "/tmp/sixphase-browser-XXXXXX"};
    ck_assert_ptr_nonnull(mkdtemp(browser->folder));
    int commands[2];
    int replies[2];
    ck_assert_int_eq(pipe2(commands, O_CLOEXEC), 0);
    ck_assert_int_eq(pipe2(replies, O_CLOEXEC), 0);
    browser->pid = fork();
    ck_assert_int_ge(browser->pid, 0);
    if (browser->pid == 0) {
        become_browser(browser->folder, commands[0], replies[1]);
    }
    close(commands[0]);
    close(replies[1]);
    browser->commands = fdopen(commands[1], "w");
    browser->replies = fdopen(replies[0], "r");
    browser_open_tab(browser, "");
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    (void)remove(path);
    return 0;
}

void browser_close(test_browser *browser) {
    kill(-browser->pid, SIGKILL);
    while (waitpid(-browser->pid, NULL, 0) > 0) {
    }
    (void)fclose(browser->commands);
    (void)fclose(browser->replies);
    nftw(browser->folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

/* The caller releases the value, which is NULL if the expression throws. */
static json_t *evaluate(test_browser *browser, const char *expression) {
    json_t *reply = call(browser, "Runtime.evaluate",
                         json_pack("{s:s,s:b}", "expression", expression, "awaitPromise", 1));
    json_t *value = json_incref(json_object_get(json_object_get(reply, "result"), "value"));
    json_decref(reply);
    return value;
}

void browser_await(test_browser *browser, const char *expression) {
    for (time_t start = time(NULL); time(NULL) - start < PATIENCE_SECONDS; poll(NULL, 0, 50)) {
        if (browser->meanwhile) {
            browser->meanwhile();
        }
        json_t *value = evaluate(browser, expression);
        bool holds = json_is_true(value);
        json_decref(value);
        if (holds) {
            return;
        }
    }
    ck_abort_msg("never true: %s\nthe page reads: %.1500s", expression,
                 json_string_value(evaluate(browser, "document.body.innerText")));
}

void browser_await_text(test_browser *browser, const char *id, const char *part) {
    char expression[512];
    (void)snprintf(expression, sizeof expression,
                   "(e => e.checkVisibility() && e.innerText.includes(`%s`))"
                   "(document.getElementById('%s'))",
                   part, id);
    browser_await(browser, expression);
}
