#include "server/services/pacer.h"

#include "server/services/shares.h"
#include "server/services/watchers.h"

static double turn_seconds(const spi_pacer *pacer) {
    return pacer->registry->worlds.count > 1 ? SPI_TURN_SECONDS : SPI_LONE_TURN_SECONDS;
}

/* Returns the seconds that it took. */
static double run_slice(spi_pacer *pacer, spi_named_world *named, double seconds,
                        spi_fault *fault) {
    spi_ticker *ticker = pacer->ticker;
    spi_rpc_loan_recall(&pacer->loan);
    spi_tap tap = spi_watchers_tap(named);
    ticker->tap = named->watchers ? &tap : NULL;
    ticker->now = named->claim.heard_at = pacer->clock();
    spi_shares_forget_limits(named);
    spi_ticker_advance(ticker, &named->tick.run, (spi_slice){pacer->clock, ticker->now + seconds},
                       fault);
    ticker->tap = NULL;
    double taken = pacer->clock() - ticker->now;
    named->tick.seconds += taken;
    return taken;
}

static void count_tick(spi_services_stats *stats, const spi_world_tick *tick,
                       const spi_buffer *reply) {
    int bucket = 0;
    while (bucket < SPI_TICK_BUCKETS && tick->seconds > spi_tick_bucket_seconds(bucket)) {
        bucket++;
    }
    stats->ticks++;
    stats->tick_bytes += tick->run.size;
    stats->reply_bytes += reply ? reply->size : 0;
    stats->tick_seconds += tick->seconds;
    stats->ticks_by_duration[bucket]++;
}

/* Tells everyone but the game of a tick that is over. `reply` is NULL if it has none. */
static void publish(spi_pacer *pacer, spi_named_world *named, const spi_buffer *reply) {
    const spi_tick_run *run = &named->tick.run;
    count_tick(pacer->auth->stats, &named->tick, reply);
    if (reply && named->watchers) {
        spi_watchers_update(named, &pacer->ticker->arena, pacer->ticker->now);
    }
    if (named->observed) {
        pacer->registry->observer.tick_ran(named->observed, run->bytes, run->size,
                                           reply ? reply->bytes : NULL, reply ? reply->size : 0);
    }
}

static void fail(spi_pacer *pacer, spi_named_world *named, spi_fault *fault) {
    spi_shares_name_limit(pacer->registry, named, fault);
    spi_auth_fail(pacer->auth, named->owner, named->name, fault);
    publish(pacer, named, NULL);
}

/* The tick and its reply so far move to the call's memory, out of the way of other worlds'. */
static bool put_aside(spi_pacer *pacer, spi_named_world *named) {
    spi_world_tick *tick = &named->tick;
    const uint8_t *held = spi_rpc_call_hold(named->owner, tick->run.bytes, tick->run.size);
    if (!held) {
        return false;
    }
    tick->run.bytes = held;
    tick->reply = (spi_reply){.buffer.allocator = spi_rpc_call_allocator(named->owner)};
    if (tick->run.stage > SPI_TICK_SURVEY) {
        const spi_reply *begun = &pacer->ticker->reply;
        tick->reply.failure = begun->failure;
        if (!spi_buffer_append(&tick->reply.buffer, begun->buffer.bytes, begun->buffer.size)) {
            return false;
        }
    }
    tick->waits = true;
    tick->place.user = named;
    spi_rota_join(&pacer->rota, &tick->place);
    pacer->auth->stats->ticks_deferred++;
    return true;
}

void spi_pacer_take(spi_pacer *pacer, spi_named_world *named, const uint8_t *bytes, size_t size) {
    spi_world_tick *tick = &named->tick;
    tick->run = (spi_tick_run){named->world, bytes, size};
    tick->seconds = 0;
    spi_fault fault;
    double left = turn_seconds(pacer) - pacer->spent;
    if (left > 0) {
        pacer->spent += run_slice(pacer, named, left, &fault);
    }
    if (tick->run.stage == SPI_TICK_ANSWERED) {
        const spi_buffer *reply = &pacer->ticker->reply.buffer;
        spi_rpc_call_lend(named->owner, &pacer->loan, reply->bytes, reply->size);
        publish(pacer, named, reply);
    } else if (tick->run.stage == SPI_TICK_FAILED) {
        fail(pacer, named, &fault);
    } else if (!put_aside(pacer, named)) {
        spi_fault_no_memory(&fault);
        fail(pacer, named, &fault);
    }
    if (spi_ticker_needs_trim(pacer->ticker)) {
        spi_rpc_loan_recall(&pacer->loan);
        spi_ticker_trim(pacer->ticker);
    }
}

void spi_pacer_abandon(spi_pacer *pacer, spi_named_world *named) {
    spi_world_tick *tick = &named->tick;
    if (tick->waits) {
        tick->waits = false;
        spi_rota_leave(&pacer->rota, &tick->place);
        spi_buffer_free(&tick->reply.buffer);
    }
}

static void swap(spi_reply *a, spi_reply *b) {
    spi_reply was_a = *a;
    *a = *b;
    *b = was_a;
}

static void resume(spi_pacer *pacer, spi_named_world *named, double seconds) {
    spi_world_tick *tick = &named->tick;
    spi_fault fault;
    swap(&pacer->ticker->reply, &tick->reply);
    tick->place.served += run_slice(pacer, named, seconds, &fault);
    swap(&pacer->ticker->reply, &tick->reply);
    if (!spi_tick_is_over(&tick->run)) {
        spi_rota_leave(&pacer->rota, &tick->place);
        spi_rota_join(&pacer->rota, &tick->place);
        return;
    }
    if (tick->run.stage == SPI_TICK_ANSWERED) {
        spi_rpc_call_send(named->owner, tick->reply.buffer.bytes, tick->reply.buffer.size);
        publish(pacer, named, &tick->reply.buffer);
    } else {
        fail(pacer, named, &fault);
    }
    spi_pacer_abandon(pacer, named);
    spi_rpc_call_proceed(named->owner);
}

bool spi_pacer_turn(spi_pacer *pacer) {
    pacer->spent = 0;
    if (pacer->rota.count == 0) {
        return false;
    }
    spi_slice turn = {pacer->clock, pacer->clock() + turn_seconds(pacer)};
    do {
        spi_named_world *named = spi_rota_call(&pacer->rota);
        if (spi_rpc_call_is_finished(named->owner)) {
            spi_pacer_abandon(pacer, named);
        } else {
            resume(pacer, named, turn_seconds(pacer) / (double)pacer->rota.count);
        }
    } while (pacer->rota.count > 0 && !spi_slice_is_over(&turn));
    return pacer->rota.count > 0;
}
