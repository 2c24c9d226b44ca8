#include "server/ops/http.h"

#include <errno.h>
#include <microhttpd.h>
#include <string.h>
#include <unistd.h>

enum {
    /* Between two runs. It leaves the loop to the games, whatever HTTP clients do, and keeps it
     * from spinning on a connection for which there is no descriptor. */
    REST_MS = 2
};

static enum MHD_Result send_answer(struct MHD_Connection *connection, unsigned status,
                                   const char *type, const void *body, size_t size) {
    struct MHD_Response *response =
        MHD_create_response_from_buffer(size, (void *)body, MHD_RESPMEM_MUST_COPY);
    if (!response) {
        return MHD_NO;
    }
    bool queued = MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, type) &&
                  MHD_add_response_header(response, MHD_HTTP_HEADER_ALLOW, "GET, HEAD") &&
                  MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return queued ? MHD_YES : MHD_NO;
}

static enum MHD_Result say(struct MHD_Connection *connection, unsigned status, const char *text) {
    return send_answer(connection, status, "text/plain; charset=utf-8", text, strlen(text));
}

static enum MHD_Result send_metrics(const spi_http *http, struct MHD_Connection *connection) {
    spi_buffer text = {0};
    spi_exposition out = {.text = &text};
    http->expose(http->user, &out);
    enum MHD_Result result = out.failed ? say(connection, MHD_HTTP_INTERNAL_SERVER_ERROR,
                                              "there is no memory for the metrics\n")
                                        : send_answer(connection, MHD_HTTP_OK, SPI_EXPOSITION_TYPE,
                                                      text.bytes, text.size);
    spi_buffer_free(&text);
    return result;
}

/* Answering at the first call reads no body, and closes the connection afterwards. */
static enum MHD_Result
on_request(void *user, struct MHD_Connection *connection, const char *path, const char *method,
           const char *version, const char *body,
           size_t *body_size, // NOLINT(readability-non-const-parameter): libmicrohttpd's type
           void **state) {
    (void)version, (void)body, (void)body_size, (void)state;
    const spi_http *http = user;
    if (strcmp(method, MHD_HTTP_METHOD_GET) != 0 && strcmp(method, MHD_HTTP_METHOD_HEAD) != 0) {
        return say(connection, MHD_HTTP_METHOD_NOT_ALLOWED, "only GET and HEAD are answered\n");
    }
    if (strcmp(path, "/metrics") == 0) {
        return send_metrics(http, connection);
    }
    if (strcmp(path, "/livez") == 0) {
        return say(connection, MHD_HTTP_OK, "live\n");
    }
    if (strcmp(path, "/readyz") == 0) {
        return http->is_ready(http->user)
                   ? say(connection, MHD_HTTP_OK, "ready\n")
                   : say(connection, MHD_HTTP_SERVICE_UNAVAILABLE, "draining\n");
    }
    return say(connection, MHD_HTTP_NOT_FOUND, "try /metrics, /livez or /readyz\n");
}

static void forget_socket(spi_http *http, int socket) {
    size_t kept = 0;
    for (size_t i = 0; i < http->socket_count; i++) {
        if (http->sockets[i] != socket) {
            http->sockets[kept++] = http->sockets[i];
        }
    }
    http->socket_count = kept;
}

static void on_connection(void *user, struct MHD_Connection *connection, void **state,
                          enum MHD_ConnectionNotificationCode news) {
    (void)state;
    spi_http *http = user;
    int socket = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    if (news == MHD_CONNECTION_NOTIFY_CLOSED) {
        forget_socket(http, socket);
        http->lost_connection = true;
        return;
    }
    if (http->socket_count == SPI_HTTP_MAX_CONNECTIONS) {
        shutdown(http->sockets[0], SHUT_RDWR);
        forget_socket(http, http->sockets[0]);
    }
    http->sockets[http->socket_count++] = socket;
}

static void on_rested(uv_timer_t *timer);

static void run(spi_http *http) {
    http->lost_connection = false;
    MHD_run(http->daemon);
    uv_poll_stop(&http->poll);
    uv_timer_start(&http->timer, on_rested, REST_MS, 0);
}

static void on_readable(uv_poll_t *poll, int status, int events) {
    (void)status, (void)events;
    run(poll->data);
}

static void on_due(uv_timer_t *timer) {
    run(timer->data);
}

static void on_rested(uv_timer_t *timer) {
    spi_http *http = timer->data;
    uv_poll_start(&http->poll, UV_READABLE, on_readable);
    /* A daemon that was full listens again only in the run after the one that made room. */
    MHD_UNSIGNED_LONG_LONG wait_ms = 0;
    if (http->lost_connection || MHD_get_timeout(http->daemon, &wait_ms) == MHD_YES) {
        uv_timer_start(timer, on_due, wait_ms, 0);
    }
}

bool spi_http_open(spi_http *http, uv_loop_t *loop, int socket, spi_error *error) {
    if (listen(socket, SOMAXCONN) != 0) {
        spi_fail(error, "%s", strerror(errno));
        close(socket);
        return false;
    }
    struct MHD_Daemon *daemon =
        MHD_start_daemon(MHD_USE_EPOLL, 0, NULL, NULL, on_request, http, MHD_OPTION_LISTEN_SOCKET,
                         socket, MHD_OPTION_CONNECTION_LIMIT, 2U * SPI_HTTP_MAX_CONNECTIONS,
                         MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)SPI_HTTP_IDLE_SECONDS,
                         MHD_OPTION_NOTIFY_CONNECTION, on_connection, http, MHD_OPTION_END);
    if (!daemon) {
        return spi_fail(error, "libmicrohttpd cannot start");
    }
    int events = MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
    int status = uv_poll_init(loop, &http->poll, events);
    if (status < 0) {
        MHD_stop_daemon(daemon);
        return spi_fail(error, "%s", uv_strerror(status));
    }
    uv_timer_init(loop, &http->timer);
    http->daemon = daemon;
    http->poll.data = http->timer.data = http;
    run(http);
    return true;
}

void spi_http_close(spi_http *http) {
    if (http->daemon) {
        uv_close((uv_handle_t *)&http->poll, NULL);
        uv_close((uv_handle_t *)&http->timer, NULL);
        MHD_stop_daemon(http->daemon);
        http->daemon = NULL;
    }
}
