#include "client/cli/curve/correct.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/cli/curve/csv_row.h"
#include "client/cli/curve/read.h"

/* A weight is the length of a tangent's handle, of which only the part along time shrinks. */
static double corrected_weight(double weight, double tangent, double scale) {
    return weight * hypot(1 / scale, tangent) / hypot(1, tangent);
}

double spi_key_corrected(const spi_written_key *key, spi_key_field field, double scale) {
    double number = key->numbers[field].value;
    switch (field) {
    case SPI_KEY_TIME:
        return number / scale;
    case SPI_KEY_ARRIVE_TANGENT:
    case SPI_KEY_LEAVE_TANGENT:
        return number * scale;
    case SPI_KEY_ARRIVE_WEIGHT:
        return corrected_weight(number, key->numbers[SPI_KEY_ARRIVE_TANGENT].value, scale);
    case SPI_KEY_LEAVE_WEIGHT:
        return corrected_weight(number, key->numbers[SPI_KEY_LEAVE_TANGENT].value, scale);
    default:
        return number;
    }
}

static bool add_edit(spi_buffer *edits, spi_written_number old, double value, spi_error *error) {
    if (fabs(value) > FLT_MAX) {
        return spi_fail(error, "at this scale, %.*s is too large for a float",
                        SPI_SPAN_SHOWN(old.text));
    }
    spi_written_number edit = {value, old.text};
    return (float)value == (float)old.value || spi_buffer_append(edits, &edit, sizeof edit) ||
           spi_fail(error, "there is no memory for the corrected numbers");
}

static bool list_edits(const spi_curve_document *document, double scale, spi_buffer *edits,
                       spi_error *error) {
    const spi_written_key *keys = (const spi_written_key *)document->keys.bytes;
    for (size_t i = 0; i < spi_curve_document_key_count(document); i++) {
        for (spi_key_field field = 0; field < SPI_KEY_INTERPOLATION; field++) {
            double value = spi_key_corrected(&keys[i], field, scale);
            if (!add_edit(edits, keys[i].numbers[field], value, error)) {
                return false;
            }
        }
    }
    return add_edit(edits, document->time_offset, document->time_offset.value / scale, error);
}

static int compare_places(const void *a, const void *b) {
    const char *first = ((const spi_written_number *)a)->text.start;
    const char *second = ((const spi_written_number *)b)->text.start;
    return (first > second) - (first < second);
}

/* Any number may be the only one to show that the text's commas are decimal marks. So it keeps its
 * comma, and gets another digit where that would pass for a thousands separator. */
static void keep_comma_plain(spi_span old, char text[SPI_CURVE_NUMBER_SIZE]) {
    size_t size = strlen(text);
    bool has_comma = strchr(text, ',') != NULL;
    if (has_comma ? !spi_csv_has_decimal_comma((spi_span){text, size})
                  : spi_csv_has_decimal_comma(old)) {
        (void)snprintf(text + size, SPI_CURVE_NUMBER_SIZE - size, "%s", has_comma ? "0" : ",0");
    }
}

static bool append_number(const spi_curve_document *document, const spi_written_number *edit,
                          spi_buffer *output) {
    char text[SPI_CURVE_NUMBER_SIZE];
    spi_curve_number_text((float)edit->value, document->decimal_mark, text);
    keep_comma_plain(edit->text, text);
    bool quote = document->commas_part_cells && strchr(text, ',') &&
                 edit->text.start[edit->text.size] != '"';
    return (!quote || spi_buffer_append(output, "\"", 1)) &&
           spi_buffer_append(output, text, strlen(text)) &&
           (!quote || spi_buffer_append(output, "\"", 1));
}

static bool apply_edits(const spi_curve_document *document, spi_written_number *edits, size_t count,
                        spi_buffer *output) {
    if (count > 0) {
        qsort(edits, count, sizeof *edits, compare_places);
    }
    const char *rest = (const char *)document->text.bytes;
    for (size_t i = 0; i < count; i++) {
        if (!spi_buffer_append(output, rest, (size_t)(edits[i].text.start - rest)) ||
            !append_number(document, &edits[i], output)) {
            return false;
        }
        rest = edits[i].text.start + edits[i].text.size;
    }
    return spi_buffer_append(output, rest, strlen(rest));
}

static bool has_corrected_keys(const spi_curve_document *again, const spi_curve_document *document,
                               double scale) {
    const spi_written_key *old = (const spi_written_key *)document->keys.bytes;
    const spi_written_key *keys = (const spi_written_key *)again->keys.bytes;
    size_t count = spi_curve_document_key_count(document);
    bool same = spi_curve_document_key_count(again) == count;
    for (size_t i = 0; same && i < count; i++) {
        for (spi_key_field field = 0; same && field < SPI_KEY_INTERPOLATION; field++) {
            same = (float)keys[i].numbers[field].value ==
                   (float)spi_key_corrected(&old[i], field, scale);
        }
    }
    return same;
}

/* A CSV's separator and layout are guessed from its numbers, so others may sway the guess. */
static bool check_reading(const spi_curve_document *document, double scale, const uint8_t *text,
                          size_t size, spi_error *error) {
    if (document->format != SPI_CURVE_CSV || size > SPI_CURVE_MAX_TEXT_SIZE) {
        return true;
    }
    spi_curve_document again;
    spi_error ignored;
    bool same =
        spi_curve_read(text, size, &again, &ignored) && has_corrected_keys(&again, document, scale);
    spi_curve_document_free(&again);
    return same || spi_fail(error, "once corrected, its rows would be read another way; part the "
                                   "cells with semicolons, under the header time;value");
}

bool spi_curve_correct(const spi_curve_document *document, double scale, spi_buffer *output,
                       spi_error *error) {
    spi_buffer edits = {0};
    size_t start = output->size;
    bool done = list_edits(document, scale, &edits, error) &&
                (apply_edits(document, (spi_written_number *)edits.bytes,
                             edits.size / sizeof(spi_written_number), output) ||
                 spi_fail(error, "there is no memory to write the corrected curve"));
    spi_buffer_free(&edits);
    return done &&
           check_reading(document, scale, output->bytes + start, output->size - start, error);
}
