/* What `sixphase inspect` answers over HTTP. */
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/memory.h"
#include "tests/client/cli/page/scene.h"
#include "tests/support/test.h"

static test_scene scene;
static char answer[1 << 16];

static FILE *connect_to_page(void) {
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)scene.port),
                                  .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int peer = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    ck_assert_int_eq(connect(peer, (struct sockaddr *)&address, sizeof address), 0);
    return fdopen(peer, "r");
}

/* In HTTP/1.0, so that the answer is not cut into chunks. */
static FILE *send_request(const char *method, const char *path, const char *host) {
    FILE *stream = connect_to_page();
    dprintf(fileno(stream), "%s %s HTTP/1.0\r\n%s: %s\r\n\r\n", method, path,
            host ? "Host" : "Accept", host ? host : "*/*");
    return stream;
}

static void read_all(FILE *stream) {
    answer[fread(answer, 1, sizeof answer - 1, stream)] = '\0';
    (void)fclose(stream);
}

static void get(const char *path) {
    read_all(send_request("GET", path, "localhost"));
}

/* Returns once the answer's status line is in `answer`, and its headers have been read. */
static FILE *open_socket(const char *origin) {
    FILE *stream = connect_to_page();
    dprintf(fileno(stream),
            "GET /api/watch?%s HTTP/1.1\r\nHost: localhost:1\r\nOrigin: %s\r\n"
            "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n",
            SCENE_QUERY, origin);
    ck_assert_ptr_nonnull(fgets(answer, sizeof answer, stream));
    for (char line[512] = ""; strcmp(line, "\r\n") != 0;) {
        ck_assert_ptr_nonnull(fgets(line, sizeof line, stream));
    }
    return stream;
}

static void await_message(FILE *stream, const char *part) {
    do {
        ck_assert_msg(fgetc(stream) == 0x81, "no message has \"%s\"", part);
        uint8_t sizes[2] = {0, (uint8_t)fgetc(stream)};
        if (sizes[1] == 126) {
            ck_assert_uint_eq(fread(sizes, 1, 2, stream), 2);
        }
        answer[fread(answer, 1, 256U * sizes[0] + sizes[1], stream)] = '\0';
    } while (!strstr(answer, part));
}

static FILE *watch(void) {
    FILE *stream = open_socket("http://localhost:1");
    assert_contains(answer, " 101 ");
    return stream;
}

TEST(the_page_is_served_under_a_strict_policy) {
    scene_start(&scene);
    get("/");
    assert_contains(answer, "200 OK");
    assert_contains(answer, "Content-Type: text/html");
    assert_contains(answer, "Content-Security-Policy: default-src 'none'; script-src 'self';");
    assert_contains(answer, "</html>");
    get("/main.js");
    assert_contains(answer, "Content-Type: text/javascript");
    scene_stop(&scene);
}

TEST(each_request_gets_the_status_that_it_deserves) {
    static const char *const rows[][4] = {
        {"GET", "/", "127.0.0.1:9000", " 200 "},
        {"GET", "/", "LocalHost:1", " 200 "},
        {"GET", "/", "[::1]", " 200 "},
        {"GET", "/", NULL, " 403 "},
        {"GET", "/api/worlds", "other.example", " 403 "},
        {"GET", "/", "localhost.other.example", " 403 "},
        {"GET", "/", "127.0.0.1:80.other.example", " 403 "},
        {"POST", "/api/worlds", "localhost", " 405 "},
        {"GET", "/../meson.build", "localhost", " 404 "},
        {"GET", "/api/other", "localhost", " 404 "},
        {"GET", "/api/actions?world=nowhere", "localhost", " 404 "},
        {"GET", "/api/actions", "localhost", " 400 "},
        {"GET", "/api/watch?character=1", "localhost", " 400 "},
        {"GET", "/api/watch?world=a&character=1", "localhost", " 426 "},
        {"GET", "/api/watch?world=a&character=-1", "localhost", " 400 "},
        {"GET", "/api/watch?world=a&character=18446744073709551616", "localhost", " 400 "},
    };
    scene_start(&scene);
    for (size_t i = 0; i < SPI_COUNT(rows); i++) {
        read_all(send_request(rows[i][0], rows[i][1], rows[i][2]));
        answer[strcspn(answer, "\r")] = '\0';
        ck_assert_msg(strstr(answer, rows[i][3]), "row %zu: %s", i, answer);
    }
    scene_stop(&scene);
}

TEST(a_list_names_sessions_and_leaves_their_poses_out) {
    scene_start(&scene);
    scene_play(&scene, 1, "hand_r", 40);
    get("/api/worlds");
    assert_contains(answer, "[{\"name\":\"" SCENE_WORLD "\",\"session_count\":1,");
    get("/api/sessions");
    assert_contains(answer, "\"character\":\"" SCENE_ID "\"");
    ck_assert_ptr_null(strstr(answer, "last_pose"));
    get("/api/sessions?world=nowhere");
    assert_contains(answer, "\r\n\r\n[]");
    scene_stop(&scene);
}

TEST(only_the_page_itself_may_open_a_socket) {
    static const char *const others[] = {"http://other.example", "http://localhost:2", "null"};
    scene_start(&scene);
    for (size_t i = 0; i < SPI_COUNT(others); i++) {
        (void)fclose(open_socket(others[i]));
        assert_contains(answer, " 403 ");
    }
    scene_stop(&scene);
}

TEST(updates_stream_until_the_session_ends) {
    scene_start(&scene);
    FILE *stream = watch();
    await_message(stream, "{\"update\":");
    scene_play(&scene, 3, "hand_r", 40);
    await_message(stream, "\"snapshots\":\"3\"");
    await_message(stream, "{\"quiet\":");
    sp_disconnect(scene.game);
    scene.game = NULL;
    await_message(stream, "\"end\":\"gone\"");
    read_all(stream);
    scene_stop(&scene);
}

TEST(a_reader_that_stalls_loses_updates_and_is_told) {
    scene_start(&scene);
    /* These make each update 4 KiB, so that the frames below overfill every buffer on the way. */
    char context[256] = {0};
    memset(context, 'c', sizeof context - 1);
    for (uint64_t montage = 1; montage <= 16; montage++) {
        const sp_action *action = SP_WITH(sp_action, .context = context);
        ck_assert_int_eq(sp_start_montage(scene.game, SCENE_CHARACTER, montage, action), SP_OK);
    }
    FILE *stream = watch();
    await_message(stream, "{\"update\":");
    scene_play(&scene, 5000, "hand_r", 40);
    sp_disconnect(scene.game);
    scene.game = NULL;
    do {
        await_message(stream, "\"dropped\":");
    } while (strstr(answer, "\"dropped\":\"0\""));
    (void)fclose(stream);
    scene_stop(&scene);
}

TEST(an_open_stream_does_not_keep_it_from_stopping) {
    scene_start(&scene);
    FILE *stream = watch();
    await_message(stream, "{\"update\":");
    scene_stop(&scene);
    read_all(stream);
}

TEST(it_outlives_its_server_and_names_it) {
    scene_start(&scene);
    server_kill(&scene.server);
    get("/api/worlds");
    assert_contains(answer, " 502 ");
    assert_contains(answer, scene.server.address);
    FILE *stream = watch();
    await_message(stream, "\"end\":\"failed\"");
    assert_contains(answer, scene.server.address);
    (void)fclose(stream);
    scene_stop(&scene);
}

TEST(a_port_that_is_taken_is_a_failure_with_a_cure) {
    static test_program second;
    scene_start(&scene);
    char port[8];
    (void)snprintf(port, sizeof port, "%u", scene.port);
    ck_assert_int_eq(program_run(&second, ARGUMENTS("inspect", "--server", scene.server.address,
                                                    "--port", port)),
                     1);
    assert_contains(second.errors, "give another --port");
    scene_stop(&scene);
}
