#include "client/cli/tools/event_lines.h"

#include <inttypes.h>

enum {
    TIME_WIDTH = 9
};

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

void spi_tell(const spi_update_printer *printer, spi_style style, const char *subject,
              const char *text) {
    print_line(printer, printer->has_time ? &printer->time : NULL, style, subject, text);
}

static void add_action(spi_string *words, const char *context, uint64_t montage) {
    spi_string action = spi_format_action(context, montage);
    spi_string_append(words, "%s%s", *action.text ? "  " : "", action.text);
}

static void tell_hit_window(const spi_update_printer *printer, const Sixphase__V1__HitWindow *hit) {
    spi_string words = {""};
    spi_string_append(&words, "%-10s  hit %" PRIu32, hit->open ? "HIT OPENS" : "HIT CLOSES",
                      hit->hit);
    if (hit->lap > 0) {
        spi_string_append_item(&words, "lap %" PRIu32, hit->lap);
    }
    if (hit->open) {
        spi_string_append_item(&words, "%.2f heights/s", (double)hit->strength);
    } else if (hit->cut_short) {
        spi_string_append_item(&words, "cut short");
    }
    if (hit->n_position == 3) {
        const double *place = hit->position;
        spi_string_append_item(&words, "at (%.2f %.2f %.2f)", place[0], place[1], place[2]);
    }
    add_action(&words, hit->context, hit->montage);
    print_line(printer, &hit->time, SPI_STYLE_ALERT, hit->region, words.text);
}

static void tell_lesson(const spi_update_printer *printer, const Sixphase__V1__Action *action) {
    spi_string words = spi_format_action(action->context, 0);
    spi_string_append(&words, " has %s and %s", spi_format_count(action->n_hits, "hit").text,
                      spi_format_count(action->n_strikes, "strike").text);
    spi_tell(printer, SPI_STYLE_CYAN, "learned", words.text);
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
    spi_tell(printer, forecast->withdrawn ? SPI_STYLE_FAINT : SPI_STYLE_YELLOW, forecast->region,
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

void spi_tell_events(const spi_update_printer *printer, const Sixphase__V1__TickReply *reply) {
    for (size_t i = 0; i < reply->n_hit_windows; i++) {
        tell_hit_window(printer, reply->hit_windows[i]);
    }
    tell_motion(printer, reply);
    for (size_t i = 0; i < reply->n_forecasts; i++) {
        tell_forecast(printer, reply->forecasts[i]);
    }
    for (size_t i = 0; i < reply->n_footfalls; i++) {
        tell_footfall(printer, reply->footfalls[i]);
    }
    for (size_t i = 0; i < reply->n_lessons; i++) {
        if (reply->lessons[i]->action) {
            tell_lesson(printer, reply->lessons[i]->action);
        }
    }
}
