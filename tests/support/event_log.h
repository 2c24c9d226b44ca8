/* Keeps events beyond the call that gave them, and spells them out for comparing. */
#ifndef TESTS_SUPPORT_EVENT_LOG_H
#define TESTS_SUPPORT_EVENT_LOG_H

#include "base/buffer.h"
#include "base/table.h"
#include "sixphase.h"

/* Zeroed, it is empty. */
typedef struct test_event_log {
    sp_event *events; /* they may move once there are 1,024; their strings never do */
    size_t count;
    size_t counts[32]; /* of each kind, also of those that were cleared */
    spi_buffer storage;
    spi_table strings;
} test_event_log;

typedef struct test_event_text {
    char text[1280];
} test_event_text;

void event_log_add(test_event_log *log, const sp_event *event);

void event_log_clear(test_event_log *log);
void event_log_free(test_event_log *log);

/* Every field, so exactly that two events have the same text only if they have the same bits. */
test_event_text event_text(const sp_event *event);

#endif
