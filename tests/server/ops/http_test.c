#include <stdio.h>
#include <unistd.h>

#include "server/ops/http.h"
#include "tests/server/ops/operator.h"
#include "tests/support/heap.h"
#include "tests/support/test.h"

TEST(only_its_three_paths_are_answered_and_only_to_get_and_head) {
    const char *rows[][2] = {
        {"GET /livez", "\r\n\r\nlive\n"},
        {"GET /readyz?verbose", "\r\n\r\nready\n"},
        {"HEAD /readyz", "HTTP/1.1 200 "},
        {"GET /metrics", "Content-Type: text/plain; version=0.0.4"},
        {"GET /", "HTTP/1.1 404 "},
        {"POST /metrics", "HTTP/1.1 405 "},
    };
    test_server server;
    server_start(&server, FLAGS(WITH_HTTP));
    for (size_t i = 0; i < SPI_COUNT(rows); i++) {
        assert_contains(http_ask(&server, rows[i][0]), rows[i][1]);
    }
    server_stop(&server);
}

TEST(the_metrics_count_what_a_world_did) {
    const struct {
        const char *sample;
        double value;
    } rows[] = {
        {"sixphase_worlds", 1},
        {"sixphase_sessions", 2},
        {"sixphase_connections", 1},
        {"sixphase_ticks_total", 2},
        {"sixphase_commands_total", 4},
        {"sixphase_events_total{kind=\"opened\"}", 2},
        {"sixphase_events_total{kind=\"play_rate\"}", 1},
        {"sixphase_refusals_total{code=\"NO_SESSION\"}", 1},
        {"sixphase_refusals_total{code=\"OVER_LIMIT\"}", 0},
        {"sixphase_tick_duration_seconds_bucket{le=\"+Inf\"}", 2},
        {"sixphase_draining", 0},
    };
    test_server server;
    server_start(&server, FLAGS(WITH_HTTP));
    double files = metric(&server, "process_open_fds");
    test_peer world = live_world(peer_stream(&server, "arena"));
    peer_tick(&world, TICK(COMMANDS(OPEN(2, .profile = "arm"), LOCOMOTION(2, .speed = 75),
                                    LOCOMOTION(3, .speed = 75))));
    for (size_t i = 0; i < SPI_COUNT(rows); i++) {
        double value = metric(&server, rows[i].sample);
        ck_assert_msg(value == rows[i].value, "%s is %g", rows[i].sample, value);
    }
    ck_assert_double_gt(metric(&server, "process_open_fds"), files);
    ck_assert_double_gt(metric(&server, "process_cpu_seconds_total"), 0);
    ck_assert_double_gt(metric(&server, "process_resident_memory_bytes"), 1 << 20);
    ck_assert_double_gt(metric(&server, "sixphase_world_memory_bytes"), 0);
    peer_close(&world);
    server_await_log(&server, "event=world_ended world=arena\n");
    ck_assert_double_eq(metric(&server, "sixphase_sessions"), 0);
    ck_assert_double_eq(metric(&server, "sixphase_world_memory_bytes"), 0);
    ck_assert_double_eq(metric(&server, "sixphase_worlds_begun_total"), 1);
    server_stop(&server);
}

TEST(a_worlds_name_is_one_value_in_the_log_and_is_not_in_the_metrics) {
    test_server server;
    server_start(&server, FLAGS(WITH_HTTP));
    test_peer world = live_world(peer_stream(&server, "odd\"} level=error %s\\"));
    server_await_log(&server, "event=world_began world=\"odd\\\"} level=error %s\\\\\"\n");
    ck_assert_ptr_null(strstr(http_ask(&server, "GET /metrics"), "odd"));
    peer_close(&world);
    server_stop(&server);
}

TEST(clients_that_linger_cannot_keep_a_probe_out) {
    test_server server;
    server_start(&server, FLAGS(WITH_HTTP));
    int lingering[3 * SPI_HTTP_MAX_CONNECTIONS];
    for (size_t i = 0; i < SPI_COUNT(lingering); i++) {
        lingering[i] = http_connect(&server);
    }
    assert_contains(http_ask(&server, "GET /livez"), " 200 ");
    ck_assert_double_lt(metric(&server, "process_open_fds"), 3 * SPI_HTTP_MAX_CONNECTIONS);
    server_stop(&server);
    for (size_t i = 0; i < SPI_COUNT(lingering); i++) {
        close(lingering[i]);
    }
}

TEST(an_http_address_in_use_exits_with_1_and_the_cause) {
    test_server first;
    server_start(&first, NULL);
    test_server second;
    ck_assert_int_eq(
        server_run(&second, FLAGS("--listen=127.0.0.1:0", "--http-listen", first.address)), 1);
    assert_contains(second.log, "in use");
    ck_assert_ptr_null(strstr(second.log, "event=listening"));
    server_stop(&first);
}

static double tenths(int bucket) {
    return (bucket + 1) / 10.0;
}

TEST(a_histograms_buckets_are_cumulative) {
    spi_buffer text = {0};
    spi_exposition out = {.text = &text};
    spi_expose_histogram(&out, "t", (spi_histogram){(uint64_t[]){1, 2, 4}, tenths, 2, 9.5}, "T.");
    ck_assert(spi_buffer_append(&text, "", 1));
    ck_assert_str_eq((char *)text.bytes,
                     "# HELP t T.\n# TYPE t histogram\nt_bucket{le=\"0.1\"} 1\n"
                     "t_bucket{le=\"0.2\"} 3\nt_bucket{le=\"+Inf\"} 7\nt_sum 9.5\nt_count 7\n");
    spi_buffer_free(&text);
}

TEST(an_exposition_that_lacks_a_line_has_failed) {
    test_heap heap = {.fail_at = 1};
    spi_allocator allocator = heap_allocator(&heap);
    spi_buffer text = {.allocator = &allocator};
    spi_exposition out = {.text = &text};
    spi_expose_gauge(&out, "g", 1, "G.");
    ck_assert(out.failed);
    spi_buffer_free(&text);
}
