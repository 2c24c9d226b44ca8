#include "client/cli/tools/update_printer.h"

#include <math.h>
#include <string.h>

#include "client/cli/tools/event_lines.h"

enum {
    NARROWEST_SUBJECT = 10, /* our own subjects fit */
    WIDEST_SUBJECT = 24,
    WARNING_BITS = 64,
    A_WHILE = 60, /* updates */
    MOST_REPEATS = 600,
};

/* A play rate is told at once when it jumps, and after a while when it has only drifted. */
static const float RATE_JUMP = 0.1F;
static const float RATE_DRIFT = 0.02F;

void spi_update_printer_flush(spi_update_printer *printer) {
    if (printer->repeats > 0) {
        spi_string words =
            spi_format_enum(&sixphase__v1__refusal_code__descriptor, (int)printer->refusal_code);
        spi_string_append(&words, ": %s", spi_format_count(printer->repeats, "more time").text);
        spi_tell(printer, SPI_STYLE_RED, "refused", words.text);
        printer->repeats = 0;
    }
}

/* A mistake is usually made in every frame, so its repeats are only counted. */
static void tell_refusal(spi_update_printer *printer, const Sixphase__V1__Refusal *refusal) {
    if (refusal->code != printer->refusal_code || printer->refusal_age >= A_WHILE) {
        spi_update_printer_flush(printer);
        spi_tell(printer, SPI_STYLE_RED, "refused", spi_format_refusal(refusal).text);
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
        spi_tell(printer, SPI_STYLE_MAGENTA, "play rate", spi_format_play_rate(rate).text);
        printer->has_rate = true;
        printer->rate = *rate;
        printer->rate_age = 0;
    }
}

/* They change with a stance, so this is a line a step at most. */
static void tell_measurements(spi_update_printer *printer, const Sixphase__V1__PlayRate *rate) {
    spi_string words = spi_format_measurements(rate);
    if (*words.text && strcmp(words.text, printer->measurements.text) != 0) {
        spi_tell(printer, SPI_STYLE_MAGENTA, "feet", words.text);
    }
    printer->measurements = words;
}

static void tell_recording(spi_update_printer *printer, const Sixphase__V1__Recording *recording) {
    if (recording && recording->ended && !printer->recording_ended) {
        spi_tell(printer, SPI_STYLE_ALERT, "recording", spi_format_recording(recording).text);
        printer->recording_ended = true;
    }
}

void spi_print_warning_changes(spi_update_printer *printer, const Sixphase__V1__Session *session) {
    tell_recording(printer, session->recording);
    uint64_t warnings = 0;
    for (size_t i = 0; i < session->n_warnings; i++) {
        const Sixphase__V1__Warning *warning = session->warnings[i];
        uint64_t bit = UINT64_C(1) << ((unsigned)warning->code % WARNING_BITS);
        warnings |= bit;
        if (!(printer->warnings & bit)) {
            spi_string words = spi_format_warning(warning->code);
            spi_string_append(&words, ": %s", warning->message);
            spi_tell(printer, SPI_STYLE_ALERT, "warning", words.text);
        }
    }
    for (int code = 0; code < WARNING_BITS; code++) {
        if ((printer->warnings & ~warnings) >> code & 1) {
            spi_tell(printer, SPI_STYLE_GREEN, "cleared",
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
        spi_tell(printer, SPI_STYLE_YELLOW, "lost", words.text);
    }
    if (update->reply && update->reply->n_opened > 0) {
        spi_tell(printer, SPI_STYLE_CYAN, "opened", "the session starts afresh");
    }
    for (size_t i = 0; i < update->n_boundaries; i++) {
        spi_tell(printer, SPI_STYLE_CYAN, "boundary",
                 spi_format_boundary(update->boundaries[i]).text);
    }
    tell_refusals(printer, update);
    if (update->reply) {
        spi_tell_events(printer, update->reply);
    }
    if (session && session->last_play_rate) {
        tell_measurements(printer, session->last_play_rate);
        tell_rate(printer, session->last_play_rate);
    }
    if (session) {
        spi_print_warning_changes(printer, session);
    }
}
