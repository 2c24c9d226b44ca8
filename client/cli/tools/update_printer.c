#include "client/cli/tools/update_printer.h"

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

static void print_line(const spi_update_printer *printer, const double *time, spi_style style,
                       const char *subject, const char *text) {
    spi_terminal *terminal = printer->terminal;
    if (time) {
        spi_print_styled(terminal, SPI_STYLE_FAINT, "%*.3f  ", TIME_WIDTH, *time);
    } else {
        spi_print_styled(terminal, SPI_STYLE_FAINT, "%*s  ", TIME_WIDTH, "-");
    }
    bool fits = spi_name_width(terminal, subject) <= printer->subject_width;
    spi_print_name(terminal, style, subject, fits ? printer->subject_width : 0);
    spi_print(terminal, "  ");
    spi_print_name(terminal, style, text, 0);
    spi_print(terminal, "\n");
}

static void tell(const spi_update_printer *printer, spi_style style, const char *subject,
                 const char *text) {
    print_line(printer, printer->has_time ? &printer->time : NULL, style, subject, text);
}

static void add_action(spi_string *words, const char *context, uint64_t montage) {
    spi_string action = spi_format_action(context, montage);
    spi_string_append(words, "%s%s", *action.text ? "  " : "", action.text);
}

static void tell_response(const spi_update_printer *printer,
                          const Sixphase__V1__PhaseResponse *response) {
    spi_string words = {""};
    spi_string_append(&words, "%-10s  cycle %" PRIu32 ", stroke %" PRIu32 ", %.2f heights/s",
                      spi_format_stage(response->stage).text, response->cycle, response->stroke,
                      (double)response->strength);
    add_action(&words, response->context, response->montage);
    bool peaks = response->stage == SIXPHASE__V1__STAGE__STAGE_PEAK;
    print_line(printer, &response->time, peaks ? SPI_STYLE_BOLD : SPI_STYLE_PLAIN, response->region,
               words.text);
}

static void tell_cycle_end(const spi_update_printer *printer, const Sixphase__V1__CycleEnd *end) {
    spi_string words = {""};
    spi_string_append(
        &words, "%-10s  cycle %" PRIu32 ", %s", "end", end->cycle,
        spi_format_enum(&sixphase__v1__end_reason__descriptor, (int)end->reason).text);
    if (end->main_stroke > 0) {
        spi_string_append_item(&words, "main stroke %" PRIu32 " at %.3f", end->main_stroke,
                               end->main_peak_time);
    }
    add_action(&words, end->context, end->montage);
    print_line(printer, &end->time, SPI_STYLE_BLUE, end->region, words.text);
}

/* A reply lists the two apart, but a cycle's end belongs before the next cycle's first stage. */
static void tell_motion(const spi_update_printer *printer, const Sixphase__V1__TickReply *reply) {
    size_t ends = 0;
    for (size_t i = 0; i < reply->n_responses; i++) {
        while (ends < reply->n_cycle_ends &&
               reply->cycle_ends[ends]->time <= reply->responses[i]->time &&
               reply->responses[i]->stage == SIXPHASE__V1__STAGE__STAGE_ONSET) {
            tell_cycle_end(printer, reply->cycle_ends[ends++]);
        }
        tell_response(printer, reply->responses[i]);
    }
    while (ends < reply->n_cycle_ends) {
        tell_cycle_end(printer, reply->cycle_ends[ends++]);
    }
}

static void tell_forecast(const spi_update_printer *printer,
                          const Sixphase__V1__Forecast *forecast) {
    spi_string words = {""};
    spi_string_append(&words, "%-10s  strike %" PRIu32 " %s at %.3f",
                      forecast->withdrawn ? "withdrawn" : "forecast", forecast->strike,
                      forecast->withdrawn ? "will not peak" : "peaks", forecast->peak_time);
    if (!forecast->withdrawn) {
        spi_string_append(&words, " (%.3f to %.3f), spread %.3f, %.2f heights/s",
                          forecast->stroke_start, forecast->stroke_end, (double)forecast->spread,
                          (double)forecast->strength);
    }
    add_action(&words, forecast->context, forecast->montage);
    tell(printer, forecast->withdrawn ? SPI_STYLE_FAINT : SPI_STYLE_YELLOW, forecast->region,
         words.text);
}

static void tell_footfall(const spi_update_printer *printer,
                          const Sixphase__V1__Footfall *footfall) {
    spi_string words = {""};
    spi_string_append(&words, "%s", footfall->down ? "lands" : "lifts");
    if (footfall->n_position == 3) {
        const double *place = footfall->position;
        spi_string_append(&words, "       at (%.2f %.2f %.2f)", place[0], place[1], place[2]);
    }
    if (footfall->kind != SIXPHASE__V1__FOOTFALL_KIND__FOOTFALL_KIND_UNSPECIFIED) {
        spi_string kind =
            spi_format_enum(&sixphase__v1__footfall_kind__descriptor, (int)footfall->kind);
        spi_string_append_item(&words, "a %s, %.2f heights/s", kind.text,
                               (double)footfall->strength);
    }
    print_line(printer, &footfall->time, SPI_STYLE_GREEN, footfall->foot, words.text);
}

void spi_update_printer_flush(spi_update_printer *printer) {
    if (printer->repeats > 0) {
        spi_string words =
            spi_format_enum(&sixphase__v1__refusal_code__descriptor, (int)printer->refusal_code);
        spi_string_append(&words, ": %s", spi_format_count(printer->repeats, "more time").text);
        tell(printer, SPI_STYLE_RED, "refused", words.text);
        printer->repeats = 0;
    }
}

/* A mistake is usually made in every frame, so its repeats are only counted. */
static void tell_refusal(spi_update_printer *printer, const Sixphase__V1__Refusal *refusal) {
    if (refusal->code != printer->refusal_code || printer->refusal_age >= A_WHILE) {
        spi_update_printer_flush(printer);
        tell(printer, SPI_STYLE_RED, "refused", spi_format_refusal(refusal).text);
    } else if (++printer->repeats >= MOST_REPEATS) {
        spi_update_printer_flush(printer);
    }
    printer->refusal_code = refusal->code;
    printer->refusal_age = 0;
}

static void tell_refusals(spi_update_printer *printer, const Sixphase__V1__SessionUpdate *update) {
    if (++printer->refusal_age == A_WHILE) {
        spi_update_printer_flush(printer);
    }
    size_t count = update->reply ? update->reply->n_refusals : 0;
    for (size_t i = 0; i < count; i++) {
        tell_refusal(printer, update->reply->refusals[i]);
    }
    /* What the game's SDK refused is in no reply. */
    const Sixphase__V1__Session *session = update->session;
    if (session && session->counters) {
        if (count == 0 && session->counters->refusals > printer->refusals &&
            session->last_refusal) {
            tell_refusal(printer, session->last_refusal);
        }
        printer->refusals = session->counters->refusals;
    }
}

static void tell_rate(spi_update_printer *printer, const Sixphase__V1__PlayRate *rate) {
    float change = fmaxf(fabsf(rate->rate - printer->rate.rate),
                         fabsf(rate->crouch_rate - printer->rate.crouch_rate));
    float enough = ++printer->rate_age >= A_WHILE ? RATE_DRIFT : RATE_JUMP;
    if (!printer->has_rate || change >= enough || rate->clamped != printer->rate.clamped ||
        rate->source != printer->rate.source) {
        tell(printer, SPI_STYLE_MAGENTA, "play rate", spi_format_play_rate(rate).text);
        printer->has_rate = true;
        printer->rate = *rate;
        printer->rate_age = 0;
    }
}

/* They change with a stance, so this is a line a step at most. */
static void tell_measurements(spi_update_printer *printer, const Sixphase__V1__PlayRate *rate) {
    spi_string words = spi_format_measurements(rate);
    if (*words.text && strcmp(words.text, printer->measurements.text) != 0) {
        tell(printer, SPI_STYLE_MAGENTA, "feet", words.text);
    }
    printer->measurements = words;
}

void spi_print_warning_changes(spi_update_printer *printer, const Sixphase__V1__Session *session) {
    uint64_t warnings = 0;
    for (size_t i = 0; i < session->n_warnings; i++) {
        const Sixphase__V1__Warning *warning = session->warnings[i];
        uint64_t bit = UINT64_C(1) << ((unsigned)warning->code % WARNING_BITS);
        warnings |= bit;
        if (!(printer->warnings & bit)) {
            spi_string words = spi_format_warning(warning->code);
            spi_string_append(&words, ": %s", warning->message);
            tell(printer, SPI_STYLE_ALERT, "warning", words.text);
        }
    }
    for (int code = 0; code < WARNING_BITS; code++) {
        if ((printer->warnings & ~warnings) >> code & 1) {
            tell(printer, SPI_STYLE_GREEN, "cleared",
                 spi_format_warning((Sixphase__V1__WarningCode)code).text);
        }
    }
    printer->warnings = warnings;
}

static void make_room_for(spi_update_printer *printer, const char *subject) {
    int width = spi_name_width(printer->terminal, subject);
    if (width > printer->subject_width && width <= WIDEST_SUBJECT) {
        printer->subject_width = width;
    }
}

static void start(spi_update_printer *printer, const Sixphase__V1__Session *session) {
    printer->started = true;
    printer->refusals = session->counters ? session->counters->refusals : 0;
    printer->subject_width = NARROWEST_SUBJECT;
    for (size_t i = 0; i < session->n_regions; i++) {
        make_room_for(printer, session->regions[i]->name);
    }
    for (size_t i = 0; i < session->n_feet; i++) {
        make_room_for(printer, session->feet[i]->name);
    }
    spi_print(printer->terminal, "Watching ");
    spi_print_name(printer->terminal, SPI_STYLE_BOLD, spi_format_session(session).text, 0);
    spi_print(printer->terminal, ". Ctrl-C stops.\n");
}

void spi_print_update(spi_update_printer *printer, const Sixphase__V1__SessionUpdate *update) {
    const Sixphase__V1__Session *session = update->session;
    if (session && !printer->started) {
        start(printer, session);
    }
    if (session && session->last_pose) {
        printer->has_time = true;
        printer->time = session->last_pose->time;
    }
    if (update->dropped > 0) {
        spi_string words = spi_format_count(update->dropped, "update");
        spi_string_append(&words, ", as this watcher read too slowly; the game lost nothing");
        tell(printer, SPI_STYLE_YELLOW, "lost", words.text);
    }
    if (update->reply && update->reply->n_opened > 0) {
        tell(printer, SPI_STYLE_CYAN, "opened", "the session starts afresh");
    }
    for (size_t i = 0; i < update->n_boundaries; i++) {
        tell(printer, SPI_STYLE_CYAN, "boundary", spi_format_boundary(update->boundaries[i]).text);
    }
    tell_refusals(printer, update);
    if (update->reply) {
        tell_motion(printer, update->reply);
        for (size_t i = 0; i < update->reply->n_forecasts; i++) {
            tell_forecast(printer, update->reply->forecasts[i]);
        }
        for (size_t i = 0; i < update->reply->n_footfalls; i++) {
            tell_footfall(printer, update->reply->footfalls[i]);
        }
    }
    if (session && session->last_play_rate) {
        tell_measurements(printer, session->last_play_rate);
        tell_rate(printer, session->last_play_rate);
    }
    if (session) {
        spi_print_warning_changes(printer, session);
    }
}
