#include "client/cli/tools/feed.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
    TIME_WIDTH = 9,
    NARROWEST_SUBJECT = 10, /* our own subjects fit */
    WIDEST_SUBJECT = 24,
    WARNING_BITS = 64,
    A_WHILE = 60, /* updates */
    MOST_REPEATS = 600,
};

/* A play rate is told at once when it jumps, and after a while when it has only drifted. */
static const float RATE_JUMP = 0.1F;
static const float RATE_DRIFT = 0.02F;

static void print_line(const spi_feed *feed, const double *time, spi_style style,
                       const char *subject, const char *text) {
    spi_terminal *terminal = feed->terminal;
    if (time) {
        spi_print_styled(terminal, SPI_STYLE_FAINT, "%*.3f  ", TIME_WIDTH, *time);
    } else {
        spi_print_styled(terminal, SPI_STYLE_FAINT, "%*s  ", TIME_WIDTH, "-");
    }
    bool fits = spi_name_width(terminal, subject) <= feed->subject_width;
    spi_print_name(terminal, style, subject, fits ? feed->subject_width : 0);
    spi_print(terminal, "  ");
    spi_print_name(terminal, style, text, 0);
    spi_print(terminal, "\n");
}

static void tell(const spi_feed *feed, spi_style style, const char *subject, const char *text) {
    print_line(feed, feed->has_time ? &feed->time : NULL, style, subject, text);
}

static void add_action(spi_phrase *phrase, const char *context, uint64_t montage) {
    spi_phrase action = spi_phrase_of_action(context, montage);
    spi_phrase_add(phrase, "%s%s", *action.text ? "  " : "", action.text);
}

static void tell_response(const spi_feed *feed, const Sixphase__V1__PhaseResponse *response) {
    spi_phrase phrase = {""};
    spi_phrase_add(&phrase, "%-10s  cycle %" PRIu32 ", stroke %" PRIu32 ", %.2f heights/s",
                   spi_phrase_of_stage(response->stage).text, response->cycle, response->stroke,
                   (double)response->strength);
    add_action(&phrase, response->context, response->montage);
    bool peaks = response->stage == SIXPHASE__V1__STAGE__STAGE_PEAK;
    print_line(feed, &response->time, peaks ? SPI_STYLE_BOLD : SPI_STYLE_PLAIN, response->region,
               phrase.text);
}

static void tell_cycle_end(const spi_feed *feed, const Sixphase__V1__CycleEnd *end) {
    spi_phrase phrase = {""};
    spi_phrase_add(
        &phrase, "%-10s  cycle %" PRIu32 ", %s", "end", end->cycle,
        spi_phrase_of_enum(&sixphase__v1__end_reason__descriptor, (int)end->reason).text);
    if (end->main_stroke > 0) {
        spi_phrase_list(&phrase, "main stroke %" PRIu32 " at %.3f", end->main_stroke,
                        end->main_peak_time);
    }
    add_action(&phrase, end->context, end->montage);
    print_line(feed, &end->time, SPI_STYLE_BLUE, end->region, phrase.text);
}

/* A reply lists the two apart, but a cycle's end belongs before the next cycle's first stage. */
static void tell_motion(const spi_feed *feed, const Sixphase__V1__TickReply *reply) {
    size_t ends = 0;
    for (size_t i = 0; i < reply->n_responses; i++) {
        while (ends < reply->n_cycle_ends &&
               reply->cycle_ends[ends]->time <= reply->responses[i]->time &&
               reply->responses[i]->stage == SIXPHASE__V1__STAGE__STAGE_ONSET) {
            tell_cycle_end(feed, reply->cycle_ends[ends++]);
        }
        tell_response(feed, reply->responses[i]);
    }
    while (ends < reply->n_cycle_ends) {
        tell_cycle_end(feed, reply->cycle_ends[ends++]);
    }
}

static void tell_forecast(const spi_feed *feed, const Sixphase__V1__Forecast *forecast) {
    spi_phrase phrase = {""};
    spi_phrase_add(&phrase, "%-10s  strike %" PRIu32 " %s at %.3f",
                   forecast->withdrawn ? "withdrawn" : "forecast", forecast->strike,
                   forecast->withdrawn ? "will not peak" : "peaks", forecast->peak_time);
    if (!forecast->withdrawn) {
        spi_phrase_add(&phrase, " (%.3f to %.3f), spread %.3f, %.2f heights/s",
                       forecast->stroke_start, forecast->stroke_end, (double)forecast->spread,
                       (double)forecast->strength);
    }
    add_action(&phrase, forecast->context, forecast->montage);
    tell(feed, forecast->withdrawn ? SPI_STYLE_FAINT : SPI_STYLE_YELLOW, forecast->region,
         phrase.text);
}

static void tell_footfall(const spi_feed *feed, const Sixphase__V1__Footfall *footfall) {
    spi_phrase phrase = {""};
    spi_phrase_add(&phrase, "%s", footfall->down ? "lands" : "lifts");
    if (footfall->n_position == 3) {
        const double *place = footfall->position;
        spi_phrase_add(&phrase, "       at (%.2f %.2f %.2f)", place[0], place[1], place[2]);
    }
    print_line(feed, &footfall->time, SPI_STYLE_GREEN, footfall->foot, phrase.text);
}

void spi_feed_flush(spi_feed *feed) {
    if (feed->repeats > 0) {
        spi_phrase phrase =
            spi_phrase_of_enum(&sixphase__v1__refusal_code__descriptor, (int)feed->refusal_code);
        spi_phrase_add(&phrase, ": %s", spi_phrase_of_count(feed->repeats, "more time").text);
        tell(feed, SPI_STYLE_RED, "refused", phrase.text);
        feed->repeats = 0;
    }
}

/* A mistake is usually made in every frame, so its repeats are only counted. */
static void tell_refusal(spi_feed *feed, const Sixphase__V1__Refusal *refusal) {
    if (refusal->code != feed->refusal_code || feed->refusal_age >= A_WHILE) {
        spi_feed_flush(feed);
        tell(feed, SPI_STYLE_RED, "refused", spi_phrase_of_refusal(refusal).text);
    } else if (++feed->repeats >= MOST_REPEATS) {
        spi_feed_flush(feed);
    }
    feed->refusal_code = refusal->code;
    feed->refusal_age = 0;
}

static void tell_refusals(spi_feed *feed, const Sixphase__V1__SessionUpdate *update) {
    if (++feed->refusal_age == A_WHILE) {
        spi_feed_flush(feed);
    }
    size_t count = update->reply ? update->reply->n_refusals : 0;
    for (size_t i = 0; i < count; i++) {
        tell_refusal(feed, update->reply->refusals[i]);
    }
    /* What the game's SDK refused is in no reply. */
    const Sixphase__V1__Session *session = update->session;
    if (session && session->counters) {
        if (count == 0 && session->counters->refusals > feed->refusals && session->last_refusal) {
            tell_refusal(feed, session->last_refusal);
        }
        feed->refusals = session->counters->refusals;
    }
}

static void tell_rate(spi_feed *feed, const Sixphase__V1__PlayRate *rate) {
    float change = fmaxf(fabsf(rate->rate - feed->rate.rate),
                         fabsf(rate->crouch_rate - feed->rate.crouch_rate));
    float enough = ++feed->rate_age >= A_WHILE ? RATE_DRIFT : RATE_JUMP;
    if (!feed->has_rate || change >= enough || rate->clamped != feed->rate.clamped ||
        rate->source != feed->rate.source) {
        tell(feed, SPI_STYLE_MAGENTA, "play rate", spi_phrase_of_play_rate(rate).text);
        feed->has_rate = true;
        feed->rate = *rate;
        feed->rate_age = 0;
    }
}

/* They change with a stance, so this is a line a step at most. */
static void tell_measurements(spi_feed *feed, const Sixphase__V1__PlayRate *rate) {
    spi_phrase phrase = spi_phrase_of_measurements(rate);
    if (*phrase.text && strcmp(phrase.text, feed->measurements.text) != 0) {
        tell(feed, SPI_STYLE_MAGENTA, "feet", phrase.text);
    }
    feed->measurements = phrase;
}

void spi_feed_warnings(spi_feed *feed, const Sixphase__V1__Session *session) {
    uint64_t warnings = 0;
    for (size_t i = 0; i < session->n_warnings; i++) {
        const Sixphase__V1__Warning *warning = session->warnings[i];
        uint64_t bit = UINT64_C(1) << ((unsigned)warning->code % WARNING_BITS);
        warnings |= bit;
        if (!(feed->warnings & bit)) {
            spi_phrase phrase = spi_phrase_of_warning(warning->code);
            spi_phrase_add(&phrase, ": %s", warning->message);
            tell(feed, SPI_STYLE_ALERT, "warning", phrase.text);
        }
    }
    for (int code = 0; code < WARNING_BITS; code++) {
        if ((feed->warnings & ~warnings) >> code & 1) {
            tell(feed, SPI_STYLE_GREEN, "cleared",
                 spi_phrase_of_warning((Sixphase__V1__WarningCode)code).text);
        }
    }
    feed->warnings = warnings;
}

static void make_room_for(spi_feed *feed, const char *subject) {
    int width = spi_name_width(feed->terminal, subject);
    if (width > feed->subject_width && width <= WIDEST_SUBJECT) {
        feed->subject_width = width;
    }
}

static void start(spi_feed *feed, const Sixphase__V1__Session *session) {
    feed->started = true;
    feed->refusals = session->counters ? session->counters->refusals : 0;
    feed->subject_width = NARROWEST_SUBJECT;
    for (size_t i = 0; i < session->n_regions; i++) {
        make_room_for(feed, session->regions[i]->name);
    }
    for (size_t i = 0; i < session->n_feet; i++) {
        make_room_for(feed, session->feet[i]->name);
    }
    spi_print(feed->terminal, "Watching ");
    spi_print_name(feed->terminal, SPI_STYLE_BOLD, spi_phrase_of_session(session).text, 0);
    spi_print(feed->terminal, ". Ctrl-C stops.\n");
}

void spi_feed_update(spi_feed *feed, const Sixphase__V1__SessionUpdate *update) {
    const Sixphase__V1__Session *session = update->session;
    if (session && !feed->started) {
        start(feed, session);
    }
    if (session && session->last_pose) {
        feed->has_time = true;
        feed->time = session->last_pose->time;
    }
    if (update->dropped > 0) {
        spi_phrase phrase = spi_phrase_of_count(update->dropped, "update");
        spi_phrase_add(&phrase, ", as this watcher read too slowly; the game lost nothing");
        tell(feed, SPI_STYLE_YELLOW, "lost", phrase.text);
    }
    if (update->reply && update->reply->n_opened > 0) {
        tell(feed, SPI_STYLE_CYAN, "opened", "the session starts afresh");
    }
    for (size_t i = 0; i < update->n_boundaries; i++) {
        tell(feed, SPI_STYLE_CYAN, "boundary", spi_phrase_of_boundary(update->boundaries[i]).text);
    }
    tell_refusals(feed, update);
    if (update->reply) {
        tell_motion(feed, update->reply);
        for (size_t i = 0; i < update->reply->n_forecasts; i++) {
            tell_forecast(feed, update->reply->forecasts[i]);
        }
        for (size_t i = 0; i < update->reply->n_footfalls; i++) {
            tell_footfall(feed, update->reply->footfalls[i]);
        }
    }
    if (session && session->last_play_rate) {
        tell_measurements(feed, session->last_play_rate);
        tell_rate(feed, session->last_play_rate);
    }
    if (session) {
        spi_feed_warnings(feed, session);
    }
}
