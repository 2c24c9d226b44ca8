#include "client/cli/tools/phrase.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "proto/json/print.h"

SPI_PRINTF(2, 0)
static void add_list(spi_phrase *phrase, const char *format, va_list arguments) {
    size_t size = strlen(phrase->text);
    (void)vsnprintf(phrase->text + size, sizeof phrase->text - size, format, arguments);
}

void spi_phrase_add(spi_phrase *phrase, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_list(phrase, format, arguments);
    va_end(arguments);
}

void spi_phrase_list(spi_phrase *phrase, const char *format, ...) {
    spi_phrase_add(phrase, "%s", *phrase->text ? ", " : "");
    va_list arguments;
    va_start(arguments, format);
    add_list(phrase, format, arguments);
    va_end(arguments);
}

spi_phrase spi_phrase_of_enum(const ProtobufCEnumDescriptor *type, int value) {
    spi_phrase phrase = {""};
    const ProtobufCEnumValue *known = protobuf_c_enum_descriptor_get_value(type, value);
    if (!known) {
        spi_phrase_add(&phrase, "code %d", value);
        return phrase;
    }
    /* Every value starts as the type's first does, which ends in UNSPECIFIED. */
    const char *name = known->name + strlen(type->values[0].name) - strlen("UNSPECIFIED");
    for (; *name; name++) {
        spi_phrase_add(&phrase, "%c", *name == '_' ? ' ' : spi_ascii_lower(*name));
    }
    return phrase;
}

spi_phrase spi_phrase_of_count(uint64_t count, const char *noun) {
    spi_phrase phrase = {""};
    spi_phrase_add(&phrase, "%" PRIu64 " %s%s", count, noun, count == 1 ? "" : "s");
    return phrase;
}

spi_phrase spi_phrase_of_session(const Sixphase__V1__Session *session) {
    spi_phrase phrase = {""};
    spi_phrase_add(&phrase, "character %" PRIu64, session->character);
    if (*session->name) {
        spi_phrase_add(&phrase, " \"%s\"", session->name);
    }
    spi_phrase_add(&phrase, " in world %s", session->world);
    return phrase;
}

spi_phrase spi_phrase_of_stage(Sixphase__V1__Stage stage) {
    if (stage == SIXPHASE__V1__STAGE__STAGE_UNSPECIFIED) {
        return (spi_phrase){"rest"};
    }
    return spi_phrase_of_enum(&sixphase__v1__stage__descriptor, (int)stage);
}

spi_phrase spi_phrase_of_warning(Sixphase__V1__WarningCode code) {
    return spi_phrase_of_enum(&sixphase__v1__warning_code__descriptor, (int)code);
}

spi_phrase spi_phrase_of_refusal(const Sixphase__V1__Refusal *refusal) {
    spi_phrase phrase =
        spi_phrase_of_enum(&sixphase__v1__refusal_code__descriptor, (int)refusal->code);
    spi_phrase_add(&phrase, ": %s", refusal->message);
    return phrase;
}

spi_phrase spi_phrase_of_action(const char *context, uint64_t montage) {
    spi_phrase phrase = {""};
    if (*context) {
        spi_phrase_add(&phrase, "\"%s\"", context);
    }
    if (montage) {
        spi_phrase_add(&phrase, "%s(montage %" PRIu64 ")", *context ? " " : "", montage);
    }
    return phrase;
}

spi_phrase spi_phrase_of_boundary(const Sixphase__V1__Boundary *boundary) {
    spi_phrase phrase =
        spi_phrase_of_enum(&sixphase__v1__boundary_kind__descriptor, (int)boundary->kind);
    spi_phrase action = spi_phrase_of_action(boundary->context, boundary->montage);
    spi_phrase_add(&phrase, "%s%s", *action.text ? " " : "", action.text);
    for (size_t i = 0; i < boundary->n_regions; i++) {
        spi_phrase_add(&phrase, "%s%s", i == 0 ? " on " : "+", boundary->regions[i]);
    }
    if (boundary->kind == SIXPHASE__V1__BOUNDARY_KIND__BOUNDARY_KIND_RATE_CHANGE ||
        (boundary->play_rate != 0 && boundary->play_rate != 1)) {
        spi_phrase_list(&phrase, "rate %g", (double)boundary->play_rate);
    }
    if (boundary->position != 0) {
        spi_phrase_list(&phrase, "from %g s", (double)boundary->position);
    }
    if (boundary->blend_in != 0) {
        spi_phrase_list(&phrase, "blends in for %g s", (double)boundary->blend_in);
    }
    if (boundary->hold_open) {
        spi_phrase_list(&phrase, "held open");
    }
    return phrase;
}

spi_phrase spi_phrase_of_play_rate(const Sixphase__V1__PlayRate *rate) {
    spi_phrase phrase = {""};
    spi_phrase_add(&phrase, "%.2f%s (%s), crouched %.2f, stride blend %.2f", (double)rate->rate,
                   rate->clamped ? " clamped" : "",
                   spi_phrase_of_enum(&sixphase__v1__rate_mode__descriptor, (int)rate->source).text,
                   (double)rate->crouch_rate, (double)rate->stride_blend);
    return phrase;
}

spi_phrase spi_phrase_of_measurements(const Sixphase__V1__PlayRate *rate) {
    spi_phrase phrase = {""};
    if (rate->ground_speed > 0) {
        spi_phrase_add(&phrase, "ground speed %.4g, confidence %.2f", (double)rate->ground_speed,
                       (double)rate->confidence);
    }
    if (rate->measured_case == SIXPHASE__V1__PLAY_RATE__MEASURED_SLIDE) {
        spi_phrase_list(&phrase, "slide %+.2f", (double)rate->slide);
    }
    return phrase;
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
