#include "client/cli/tools/format.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "proto/json/print.h"

SPI_PRINTF(2, 0)
static void add_list(spi_string *string, const char *format, va_list arguments) {
    size_t size = strlen(string->text);
    (void)vsnprintf(string->text + size, sizeof string->text - size, format, arguments);
}

void spi_string_append(spi_string *string, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_list(string, format, arguments);
    va_end(arguments);
}

void spi_string_append_item(spi_string *string, const char *format, ...) {
    spi_string_append(string, "%s", *string->text ? ", " : "");
    va_list arguments;
    va_start(arguments, format);
    add_list(string, format, arguments);
    va_end(arguments);
}

spi_string spi_format_enum(const ProtobufCEnumDescriptor *type, int value) {
    spi_string string = {""};
    const ProtobufCEnumValue *known = protobuf_c_enum_descriptor_get_value(type, value);
    if (!known) {
        spi_string_append(&string, "code %d", value);
        return string;
    }
    /* Every value starts as the type's first does, which ends in UNSPECIFIED. */
    const char *name = known->name + strlen(type->values[0].name) - strlen("UNSPECIFIED");
    for (; *name; name++) {
        spi_string_append(&string, "%c", *name == '_' ? ' ' : spi_ascii_lower(*name));
    }
    return string;
}

spi_string spi_format_count(uint64_t count, const char *noun) {
    spi_string string = {""};
    spi_string_append(&string, "%" PRIu64 " %s%s", count, noun, count == 1 ? "" : "s");
    return string;
}

spi_string spi_format_session(const Sixphase__V1__Session *session) {
    spi_string string = {""};
    spi_string_append(&string, "character %" PRIu64, session->character);
    if (*session->name) {
        spi_string_append(&string, " \"%s\"", session->name);
    }
    spi_string_append(&string, " in world %s", session->world);
    return string;
}

spi_string spi_format_stage(Sixphase__V1__Stage stage) {
    if (stage == SIXPHASE__V1__STAGE__STAGE_UNSPECIFIED) {
        return (spi_string){"rest"};
    }
    return spi_format_enum(&sixphase__v1__stage__descriptor, (int)stage);
}

spi_string spi_format_warning(Sixphase__V1__WarningCode code) {
    return spi_format_enum(&sixphase__v1__warning_code__descriptor, (int)code);
}

spi_string spi_format_refusal(const Sixphase__V1__Refusal *refusal) {
    spi_string string =
        spi_format_enum(&sixphase__v1__refusal_code__descriptor, (int)refusal->code);
    spi_string_append(&string, ": %s", refusal->message);
    return string;
}

spi_string spi_format_minutes(double seconds) {
    spi_string words = {""};
    spi_string_append(&words, "%.0f:%02.0f", floor(seconds / 60), floor(fmod(seconds, 60)));
    return words;
}

spi_string spi_format_recording(const Sixphase__V1__Recording *recording) {
    spi_string words = {""};
    spi_string length = spi_format_minutes(recording->seconds);
    if (recording->ended) {
        spi_string_append(&words, "ended after %s (%s)", length.text, recording->cause);
    } else {
        spi_string_append(&words, "%s so far", length.text);
    }
    if (recording->file[0]) {
        spi_string_append(&words, "; %.1f MiB in %s", (double)recording->bytes / (1 << 20),
                          recording->file);
    }
    return words;
}

spi_string spi_format_action(const char *context, uint64_t montage) {
    spi_string string = {""};
    if (*context) {
        spi_string_append(&string, "\"%s\"", context);
    }
    if (montage) {
        spi_string_append(&string, "%s(montage %" PRIu64 ")", *context ? " " : "", montage);
    }
    return string;
}

spi_string spi_format_boundary(const Sixphase__V1__Boundary *boundary) {
    spi_string string =
        spi_format_enum(&sixphase__v1__boundary_kind__descriptor, (int)boundary->kind);
    spi_string action = spi_format_action(boundary->context, boundary->montage);
    spi_string_append(&string, "%s%s", *action.text ? " " : "", action.text);
    for (size_t i = 0; i < boundary->n_regions; i++) {
        spi_string_append(&string, "%s%s", i == 0 ? " on " : "+", boundary->regions[i]);
    }
    if (boundary->kind == SIXPHASE__V1__BOUNDARY_KIND__BOUNDARY_KIND_RATE_CHANGE ||
        (boundary->play_rate != 0 && boundary->play_rate != 1)) {
        spi_string_append_item(&string, "rate %g", (double)boundary->play_rate);
    }
    if (boundary->position != 0) {
        spi_string_append_item(&string, "from %g s", (double)boundary->position);
    }
    if (boundary->blend_in != 0) {
        spi_string_append_item(&string, "blends in for %g s", (double)boundary->blend_in);
    }
    if (boundary->loop_length != 0) {
        spi_string_append_item(&string, "loops every %g s", (double)boundary->loop_length);
    } else if (boundary->hold_open) {
        spi_string_append_item(&string, "held open");
    }
    return string;
}

spi_string spi_format_play_rate(const Sixphase__V1__PlayRate *rate) {
    spi_string string = {""};
    spi_string_append(&string, "%.2f%s (%s), crouched %.2f, stride blend %.2f", (double)rate->rate,
                      rate->clamped ? " clamped" : "",
                      spi_format_enum(&sixphase__v1__rate_mode__descriptor, (int)rate->source).text,
                      (double)rate->crouch_rate, (double)rate->stride_blend);
    return string;
}

spi_string spi_format_measurements(const Sixphase__V1__PlayRate *rate) {
    spi_string string = {""};
    if (rate->ground_speed > 0) {
        spi_string_append(&string, "ground speed %.4g, confidence %.2f", (double)rate->ground_speed,
                          (double)rate->confidence);
    }
    if (rate->measured_case == SIXPHASE__V1__PLAY_RATE__MEASURED_SLIDE) {
        spi_string_append_item(&string, "slide %+.2f", (double)rate->slide);
    }
    return string;
}

void spi_print_message(spi_terminal *terminal, const ProtobufCMessage *message) {
    char *json = spi_json_print(message);
    if (json) {
        spi_print(terminal, "%s", json);
    } else {
        terminal->failure = ENOMEM;
    }
    free(json);
}
