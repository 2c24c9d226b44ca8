#include "tests/support/event_log.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/model/event.h"

static void need(bool allocated) {
    if (!allocated) {
        abort();
    }
}

static void keep_text(test_event_log *log, const char **text) {
    char *copy = spi_table_find_named(&log->strings, spi_name_key(*text));
    if (!copy) {
        copy = strdup(*text);
        need(copy && spi_table_put(&log->strings, spi_name_key(copy), copy));
    }
    *text = copy;
}

#define KEEP(number, type, name) SPI_IF_TEXT(type, keep_text(log, &it->name);)
#define KEEP_CASE(kind, member, number, FIELDS)                                                    \
    case kind: {                                                                                   \
        sp_##member *it = &kept.member;                                                            \
        FIELDS(KEEP)                                                                               \
        (void)it;                                                                                  \
        break;                                                                                     \
    }

void event_log_add(test_event_log *log, const sp_event *event) {
    sp_event kept = *event;
    switch (kept.kind) {
        SPI_EVENTS(KEEP_CASE)
    default:
        keep_text(log, &kept.problem.message);
    }
    need(log->events || spi_buffer_reserve(&log->storage, 1024 * sizeof kept));
    need(spi_buffer_append(&log->storage, &kept, sizeof kept));
    log->events = (sp_event *)log->storage.bytes;
    log->count++;
    log->counts[kept.kind]++;
}

void event_log_clear(test_event_log *log) {
    spi_buffer_clear(&log->storage);
    log->count = 0;
}

void event_log_free(test_event_log *log) {
    void *text = NULL;
    for (size_t cursor = 0; (text = spi_table_next(&log->strings, &cursor));) {
        free(text);
    }
    spi_table_free(&log->strings);
    spi_buffer_free(&log->storage);
    *log = (test_event_log){0};
}

#define SAY(...) snprintf(strchr(out.text, '\0'), sizeof out.text - strlen(out.text), __VA_ARGS__);
#define SAY_TEXT(name) SAY("\"%s\"", it->name)
#define SAY_NUMBER(name) SAY("%" PRIu64, (uint64_t)it->name)
#define SAY_FLAG SAY_NUMBER
#define SAY_FLOAT(name) SAY("%.9g", (double)it->name)
#define SAY_DOUBLE(name) SAY("%.17g", it->name)
#define SAY_VECTOR(name)                                                                           \
    for (size_t i = 0; i < SPI_COUNT(it->name); i++) {                                             \
        SAY("%.17g,", (double)it->name[i])                                                         \
    }
#define SAY_OPTIONAL(name) SAY("%.9g%s", (double)it->name, it->has_##name ? "" : "?")
#define SAY_FIELD(number, type, name) SAY(" " #name "=") SAY_##type(name)
#define SAY_CASE(kind, member, number, FIELDS)                                                     \
    case kind: {                                                                                   \
        const sp_##member *it = &event->member;                                                    \
        SAY(#member)                                                                               \
        FIELDS(SAY_FIELD)                                                                          \
        break;                                                                                     \
    }

test_event_text event_text(const sp_event *event) {
    test_event_text out;
    snprintf(out.text, sizeof out.text, "character %" PRIu64 ": ", event->character);
    switch (event->kind) {
        SPI_EVENTS(SAY_CASE)
    default:
        SAY("event %d, status %d: %s", event->kind, event->problem.status, event->problem.message)
    }
    return out;
}
