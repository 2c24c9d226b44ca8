#include "client/cli/page/answer.h"

#include <stdbool.h>
#include <string.h>

#include "base/memory.h"

/* The page may load only from its own origin, and no string can become markup or script in it. */
static const char POLICY[] =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'";

static struct MHD_Response *copy_of(const void *bytes, size_t size) {
    return MHD_create_response_from_buffer(size, (void *)bytes, MHD_RESPMEM_MUST_COPY);
}

spi_answer spi_answer_text(unsigned status, const char *sentence) {
    return (spi_answer){status, "text/plain; charset=utf-8", copy_of(sentence, strlen(sentence))};
}

spi_answer spi_answer_json(const void *json, size_t size) {
    return (spi_answer){MHD_HTTP_OK, "application/json", copy_of(json, size)};
}

enum MHD_Result spi_answer_send(struct MHD_Connection *connection, spi_answer answer) {
    if (!answer.body) {
        return MHD_NO;
    }
    const char *const headers[][2] = {
        {"Content-Type", answer.type},         {"Content-Security-Policy", POLICY},
        {"X-Content-Type-Options", "nosniff"}, {"Cross-Origin-Resource-Policy", "same-origin"},
        {"Cache-Control", "no-store"},         {"Allow", "GET"},
    };
    bool sent = true;
    for (size_t i = 0; sent && i < SPI_COUNT(headers); i++) {
        sent = MHD_add_response_header(answer.body, headers[i][0], headers[i][1]) == MHD_YES;
    }
    sent = sent && MHD_queue_response(connection, answer.status, answer.body) == MHD_YES;
    MHD_destroy_response(answer.body);
    return sent ? MHD_YES : MHD_NO;
}
