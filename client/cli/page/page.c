#include "client/cli/page/page.h"

#include <errno.h>
#include <netinet/in.h>
#include <string.h>
#include <strings.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/memory.h"
#include "client/cli/page/api.h"
#include "client/cli/page/assets.h"
#include "client/cli/page/relay.h"

enum {
    MAX_CONNECTIONS = 256, /* one for each tab, and a few that a browser's tabs share */
    IDLE_SECONDS = 120,
};

/* A site can point its own name at 127.0.0.1, and the browser then lets it read our answers; but
 * the Host header still has that name. Any port will do, as a tunnel may have changed it. */
static bool is_loopback(const char *host) {
    static const char *const names[] = {"127.0.0.1", "localhost", "[::1]"};
    for (size_t i = 0; host && i < SPI_COUNT(names); i++) {
        size_t length = strlen(names[i]);
        if (strncasecmp(host, names[i], length) == 0) {
            const char *port = host + length;
            return !*port || (*port == ':' && !port[1 + strspn(port + 1, "0123456789")]);
        }
    }
    return false;
}

static const char *type_of(const char *path) {
    static const char *const types[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".svg", "image/svg+xml"},
    };
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < SPI_COUNT(types); i++) {
        if (strcmp(ending, types[i][0]) == 0) {
            return types[i][1];
        }
    }
    return "application/octet-stream";
}

static spi_page_response answer_asset(const char *path) {
    for (const spi_page_asset *asset = spi_page_assets; asset->path; asset++) {
        if (strcmp(asset->path, path) == 0) {
            return (spi_page_response){MHD_HTTP_OK, type_of(path),
                                       MHD_create_response_from_buffer(asset->size,
                                                                       (void *)asset->bytes,
                                                                       MHD_RESPMEM_PERSISTENT)};
        }
    }
    return spi_page_response_text(MHD_HTTP_NOT_FOUND, "there is no such file; the page is at /");
}

static spi_page_response route(spi_page *page, struct MHD_Connection *connection,
                               const char *method, const char *path) {
    static const char api[] = "/api/";
    if (!is_loopback(MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Host"))) {
        return spi_page_response_text(MHD_HTTP_FORBIDDEN,
                                      "open this page as 127.0.0.1 or localhost");
    }
    if (strcmp(method, MHD_HTTP_METHOD_GET) != 0) {
        return spi_page_response_text(MHD_HTTP_METHOD_NOT_ALLOWED, "only GET is answered");
    }
    if (strcmp(path, "/api/watch") == 0) {
        return spi_page_relay(page, connection);
    }
    if (strncmp(path, api, strlen(api)) == 0) {
        return spi_page_api(page->remote, connection, path + strlen(api));
    }
    return answer_asset(strcmp(path, "/") == 0 ? "/index.html" : path);
}

static enum MHD_Result
on_request(void *page, struct MHD_Connection *connection, const char *path, const char *method,
           const char *version, const char *upload,
           size_t *upload_size, /* NOLINT(readability-non-const-parameter): the library's type */
           void **state) {
    (void)version, (void)upload, (void)upload_size, (void)state;
    return spi_page_response_send(connection, route(page, connection, method, path));
}

/* We open the socket ourselves, since the library does not say why it could not. */
static int listen_on(uint16_t *port, spi_error *error) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(*port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (listener < 0 || setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) ||
        bind(listener, (struct sockaddr *)&address, size) || listen(listener, MAX_CONNECTIONS) ||
        getsockname(listener, (struct sockaddr *)&address, &size)) {
        spi_fail(error, "cannot listen on 127.0.0.1:%u: %s; give another --port, or 0 for any",
                 *port, strerror(errno));
        if (listener >= 0) {
            close(listener);
        }
        return -1;
    }
    *port = ntohs(address.sin_port);
    return listener;
}

bool spi_page_start(spi_page *page, const spi_remote *remote, uint16_t port, spi_error *error) {
    int listener = listen_on(&port, error);
    if (listener < 0) {
        return false;
    }
    *page = (spi_page){.remote = remote, .port = port};
    page->daemon =
        MHD_start_daemon(MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD |
                             MHD_USE_ITC | MHD_ALLOW_UPGRADE,
                         0, NULL, NULL, on_request, page, MHD_OPTION_LISTEN_SOCKET, listener,
                         MHD_OPTION_CONNECTION_LIMIT, (unsigned)MAX_CONNECTIONS,
                         MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, MHD_OPTION_END);
    if (!page->daemon) {
        close(listener);
        return spi_fail(error, "cannot start the page's HTTP server");
    }
    return true;
}

void spi_page_stop(spi_page *page) {
    page->stopping = true;
    MHD_stop_daemon(page->daemon);
    page->daemon = NULL;
}
