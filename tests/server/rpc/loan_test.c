#include "net/grpc/framing.h"
#include "tests/server/rpc/pair.h"
#include "tests/support/test.h"

enum {
    PREFIX = 5,
    WINDOW = 65535, /* of a client that reads nothing */
};

typedef struct lender {
    test_pair pair;
    test_call *client;
    spi_rpc_call *call;
    spi_rpc_loan loan;
    uint8_t bytes[1 << 20];
} lender;

static uint8_t pattern(size_t place) {
    return (uint8_t)(place % 251);
}

static lender *lender_open(spi_rpc_options limits) {
    static lender self;
    pair_open_with(&self.pair, limits);
    self.client = client_call(&self.pair.client, "/t/Echo");
    pair_settle(&self.pair);
    self.call = self.pair.service.latest;
    return &self;
}

static void lend(lender *self, size_t size) {
    for (size_t i = 0; i < size; i++) {
        self->bytes[i] = pattern(i);
    }
    ck_assert(spi_rpc_call_lend(self->call, &self->loan, self->bytes, size));
}

static void recall_and_reuse(lender *self) {
    spi_rpc_loan_recall(&self->loan);
    ck_assert_ptr_null(self->loan.call);
    memset(self->bytes, 0, sizeof self->bytes);
}

static void expect_lent(lender *self, size_t size) {
    spi_buffer *body = &self->client->body;
    ck_assert_uint_ge(body->size, PREFIX + size);
    ck_assert_uint_eq(spi_grpc_prefix_size(body->bytes), size);
    size_t same = 0;
    while (same < size && body->bytes[PREFIX + same] == pattern(same)) {
        same++;
    }
    ck_assert_uint_eq(same, size);
    spi_buffer_consume(body, PREFIX + size);
}

TEST(a_lent_reply_is_written_from_where_it_lies) {
    lender *self = lender_open((spi_rpc_options){0});
    lend(self, 20000);
    spi_buffer copied = {0};
    spi_borrowed borrowed[SPI_OUTPUT_MAX_BORROWED];
    spi_output output = {.copied = &copied, .borrowed = borrowed};
    spi_rpc_connection_gather(self->pair.connection, &output, SIZE_MAX);
    ck_assert_ptr_eq(borrowed[0].bytes, self->bytes);
    ck_assert_uint_eq(output.borrowed_size, 20000);
    ck_assert_ptr_null(self->loan.call);

    struct iovec parts[SPI_OUTPUT_MAX_PARTS];
    size_t count = spi_output_list(&output, parts);
    for (size_t i = 0; i < count; i++) {
        client_receive(&self->pair.client, parts[i].iov_base, parts[i].iov_len);
    }
    expect_lent(self, 20000);
    spi_buffer_free(&copied);
    pair_close(&self->pair);
}

TEST(gathering_stops_after_the_frame_that_makes_enough) {
    lender *self = lender_open((spi_rpc_options){0});
    lend(self, 60000);
    spi_buffer wire = {0};
    spi_rpc_connection_send(self->pair.connection, &wire, 1000);
    ck_assert_uint_eq(spi_rpc_call_unsent(self->call), PREFIX + 60000 - (16 << 10));
    client_receive(&self->pair.client, wire.bytes, wire.size);
    pair_settle(&self->pair);
    expect_lent(self, 60000);
    spi_buffer_free(&wire);
    pair_close(&self->pair);
}

TEST(a_recall_keeps_what_the_client_has_not_read) {
    lender *self = lender_open((spi_rpc_options){0});
    self->client->not_reading = true;
    lend(self, 100000);
    pair_settle(&self->pair);
    ck_assert_uint_eq(spi_rpc_call_unsent(self->call), PREFIX + 100000 - WINDOW);
    recall_and_reuse(self);
    ck_assert_uint_eq(spi_rpc_call_unsent(self->call), PREFIX + 100000 - WINDOW);
    call_start_reading(self->client);
    pair_settle(&self->pair);
    expect_lent(self, 100000);
    pair_close(&self->pair);
}

TEST(lent_and_copied_replies_keep_their_order_and_come_before_the_status) {
    lender *self = lender_open((spi_rpc_options){0});
    spi_rpc_call_send(self->call, "one", 3);
    lend(self, 3000);
    spi_rpc_call_send(self->call, "two", 3);
    recall_and_reuse(self);
    lend(self, 0);
    recall_and_reuse(self);
    lend(self, 40000);
    spi_rpc_call_finish(self->call);
    ck_assert(!spi_rpc_call_lend(self->call, &(spi_rpc_loan){0}, self->bytes, 1));
    pair_settle(&self->pair);
    call_expect(self->client, "one");
    expect_lent(self, 3000);
    call_expect(self->client, "two");
    expect_lent(self, 0);
    expect_lent(self, 40000);
    ck_assert_int_eq(call_status(self->client), SPI_GRPC_OK);
    pair_close(&self->pair);
}

TEST(a_recall_with_no_memory_ends_the_call_even_if_it_had_finished_well) {
    lender *self = lender_open((spi_rpc_options){0});
    lend(self, 50000);
    spi_rpc_call_finish(self->call);
    self->pair.held.limit = self->pair.held.used + 10000;
    recall_and_reuse(self);
    pair_settle(&self->pair);
    ck_assert_uint_eq(self->client->body.size, 0);
    ck_assert_int_eq(call_status(self->client), SPI_GRPC_RESOURCE_EXHAUSTED);
    pair_close(&self->pair);
}

TEST(lent_bytes_hold_a_call_back_and_run_the_clock_on_its_reading) {
    lender *self = lender_open((spi_rpc_options){.max_unsent_size = 1000, .unread_seconds = 1});
    self->client->not_reading = true;
    lend(self, 100000);
    call_say(self->client, "waits");
    pair_settle(&self->pair);
    ck_assert_uint_eq(self->pair.service.messages, 0);
    self->pair.now += SPI_RPC_SECOND;
    pair_settle(&self->pair);
    ck_assert_int_eq(call_status(self->client), SPI_GRPC_RESOURCE_EXHAUSTED);
    ck_assert_ptr_null(self->loan.call);
    pair_close(&self->pair);
}

TEST(a_loan_ends_with_its_connection) {
    lender *self = lender_open((spi_rpc_options){0});
    lend(self, 5000);
    pair_close(&self->pair);
    ck_assert_ptr_null(self->loan.call);
}
