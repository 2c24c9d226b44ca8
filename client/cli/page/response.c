#include "client/cli/page/response.h"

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

spi_page_response spi_page_response_text(unsigned status, const char *sentence) {
    return (spi_page_response){status, "text/plain; charset=utf-8",
                               copy_of(sentence, strlen(sentence))};
}

spi_page_response spi_page_response_json(const void *json, size_t size) {
    return (spi_page_response){MHD_HTTP_OK, "application/json", copy_of(json, size)};
}

enum MHD_Result spi_page_response_send(struct MHD_Connection *connection,
                                       spi_page_response answer) {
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
