#include "client/cli/curve/csv_table.h"

#include <math.h>
#include <string.h>

/* As Unreal writes a corner: "Name", "RowName" or "---". */
static bool is_unreals_corner(spi_span cell) {
    return cell.size > 0 &&
           (spi_span_is(cell, "name") || spi_span_is(cell, "rowname") || spi_span_is(cell, ""));
}

static bool is_word(spi_span cell) {
    return cell.size > 0 && !spi_csv_starts_as_number(cell);
}

static bool are_same(spi_span a, spi_span b) {
    return a.size == b.size && memcmp(a.start, b.start, a.size) == 0;
}

static size_t count_blank_columns(const spi_csv_row *row) {
    size_t column = 0;
    while (column < row->count && row->cells[column].size == 0) {
        column++;
    }
    return column;
}

/* A cell that is no number is passed over here, to be refused by name later. */
static bool has_rising_times(const spi_csv_row *row, size_t corner, char decimal_mark) {
    double last = -INFINITY;
    size_t count = 0;
    for (size_t i = corner + 1; i < row->count; i++) {
        double time;
        if (spi_span_number(row->cells[i], decimal_mark, &time)) {
            if (time < last) {
                return false;
            }
            last = time;
            count++;
        }
    }
    return count >= 2;
}

static bool names_a_keys_field(const spi_csv_row *row) {
    for (size_t i = 0; row->count >= 2 && i < row->count; i++) {
        if (spi_key_field_named(row->cells[i]) != SPI_KEY_UNKNOWN) {
            return true;
        }
    }
    return false;
}

/* The next row with a number, unless a header comes first. */
static bool find_curve(const char **cursor, char separator, spi_csv_row *row) {
    while (spi_csv_next_row(cursor, separator, row) && !names_a_keys_field(row)) {
        if (spi_csv_count_numbers(row) > 0) {
            return true;
        }
    }
    return false;
}

static bool all_curves_have_words(const spi_csv_context *context, size_t corner) {
    const char *cursor = context->below;
    for (spi_csv_row row; find_curve(&cursor, context->separator, &row);) {
        if (!is_word(spi_csv_cell(&row, corner))) {
            return false;
        }
    }
    return true;
}

bool spi_csv_heads_a_table(const spi_csv_row *row, const spi_csv_context *context, size_t *corner) {
    *corner = count_blank_columns(row);
    if (is_unreals_corner(spi_csv_cell(row, *corner))) {
        return spi_csv_count_numbers(row) >= 2;
    }
    const char *cursor = context->below;
    spi_csv_row curve;
    if (names_a_keys_field(context->above) || !find_curve(&cursor, context->separator, &curve)) {
        return false;
    }
    size_t names = count_blank_columns(&curve);
    *corner = names < *corner ? names : *corner;
    spi_span cell = spi_csv_cell(row, *corner);
    spi_span name = spi_csv_cell(&curve, *corner);
    if (cell.size == 0) {
        return spi_csv_count_numbers(row) >= 2;
    }
    /* Keys may have a label each, too; but then under a header, or the same label for all. */
    bool are_labels = context->above->count >= row->count || are_same(cell, name);
    return !are_labels && !is_unreals_corner(name) &&
           has_rising_times(row, *corner, context->decimal_mark) &&
           (is_word(cell) || all_curves_have_words(context, *corner));
}
