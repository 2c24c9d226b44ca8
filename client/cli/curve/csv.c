#include "client/cli/curve/csv.h"

#include <string.h>

#include "client/cli/curve/csv_table.h"

typedef struct reader {
    spi_curve_document *document;
    spi_error *error;
    const char *cursor;
    char separator;
    spi_csv_row header; /* the last row of words before the keys */
    spi_key_field fields[SPI_CSV_MAX_CELLS];
    size_t width; /* 0 until the first key */
    size_t time_column;
    size_t value_column;
    bool is_table;
    size_t corner; /* the column of a table's names */
} reader;

static bool is_unsplit_numbers(spi_span cell) {
    return strspn(cell.start, "0123456789+-.,;\t ") >= cell.size &&
           strcspn(cell.start, ",;\t") < cell.size;
}

/* It takes little, so that a key with a typo is refused and not taken for a note. */
static bool holds_a_key(const reader *r, const spi_csv_row *row) {
    size_t numbers = spi_csv_count_numbers(row);
    spi_span first = row->cells[0];
    if (r->width > 0) {
        return numbers > 0 || spi_csv_starts_as_number(spi_csv_cell(row, r->time_column));
    }
    if (row->count == 1) {
        return is_unsplit_numbers(first);
    }
    return numbers >= 2 || spi_csv_is_number(first) ||
           (spi_csv_starts_as_number(first) && spi_csv_starts_as_number(row->cells[1]));
}

static size_t column_of(const reader *r, spi_key_field field) {
    size_t column = 0;
    while (column < r->width && r->fields[column] != field) {
        column++;
    }
    return column;
}

/* Gives a field that no header names to the first free column that is not empty. */
static bool place_field(reader *r, const spi_csv_row *row, spi_key_field field, size_t *column) {
    *column = column_of(r, field);
    for (size_t i = 0; i < row->count && *column == r->width; i++) {
        bool is_label = r->header.count > 0 && !spi_csv_starts_as_number(row->cells[i]);
        bool is_index = r->header.count >= 3 && spi_csv_cell(&r->header, i).size == 0;
        if (r->fields[i] == SPI_KEY_UNKNOWN && row->cells[i].size > 0 && !is_index &&
            !(is_label && spi_csv_count_numbers(row) >= 2)) {
            r->fields[i] = field;
            *column = i;
        }
    }
    return *column < r->width ||
           spi_fail(r->error, "the row needs a time and a value, parted as in the other rows");
}

static bool lay_out(reader *r, const spi_csv_row *row) {
    if (r->header.count >= 2 && spi_csv_count_numbers(&r->header) > 0) {
        return spi_fail(r->error,
                        "the row above, which starts \"%.*s\", is neither a key nor a header; "
                        "mend it, or put the header time,value below it",
                        SPI_SPAN_SHOWN(r->header.cells[0]));
    }
    if (r->header.count < 2) {
        r->header.count = 0;
    }
    if (r->header.count == 0 && row->cells[0].size == 0 && spi_csv_count_numbers(row) > 2) {
        return spi_fail(r->error, "this may be a key or a table's times; put the header time,value "
                                  "above keys, or a name before each of a table's curves");
    }
    r->width = r->header.count > 0 ? r->header.count : row->count;
    for (size_t i = 0; i < SPI_CSV_MAX_CELLS; i++) {
        spi_span name = spi_csv_cell(&r->header, i);
        r->fields[i] = spi_key_field_named(name);
        if (r->fields[i] == SPI_KEY_UNKNOWN && !spi_key_check_unknown(name, r->error)) {
            return false;
        }
    }
    bool values_are_named = column_of(r, SPI_KEY_VALUE) < r->width;
    if (!place_field(r, row, SPI_KEY_TIME, &r->time_column) ||
        !place_field(r, row, SPI_KEY_VALUE, &r->value_column)) {
        return false;
    }
    r->document->curve_count = 1;
    for (size_t i = r->value_column; i < row->count && !values_are_named; i++) {
        r->document->curve_count +=
            r->fields[i] == SPI_KEY_UNKNOWN && spi_csv_is_number(row->cells[i]);
    }
    return true;
}

static bool take_key(reader *r, const spi_csv_row *row) {
    if (row->count > r->width) {
        return spi_fail(r->error,
                        "the row has %zu cells, not %zu; if decimals have commas, part the cells "
                        "with semicolons",
                        row->count, r->width);
    }
    spi_curve_document *document = r->document;
    spi_written_key *key =
        spi_curve_document_reach(document, spi_curve_document_key_count(document), r->error);
    for (size_t i = 0; key && i < r->width; i++) {
        spi_span cell = spi_csv_cell(row, i);
        if (cell.size == 0 && (i == r->time_column || i == r->value_column)) {
            return spi_fail(r->error, "the key has no %s", i == r->time_column ? "time" : "value");
        }
        if (cell.size > 0 && !spi_curve_document_set(document, key, r->fields[i], cell, r->error)) {
            return false;
        }
    }
    return key != NULL;
}

/* The times of a curve table, or one row of its values. Only the first row's values are kept. */
static bool take_table_row(reader *r, const spi_csv_row *row, spi_key_field field) {
    size_t first = r->corner + 1;
    if (row->count != r->width) {
        return spi_fail(r->error, "the row has %zu values for %zu times",
                        row->count > first ? row->count - first : 0, r->width - first);
    }
    r->document->curve_count += field == SPI_KEY_VALUE;
    for (size_t i = first; i < row->count && r->document->curve_count <= 1; i++) {
        spi_written_key *key = spi_curve_document_reach(r->document, i - first, r->error);
        if (!key || !spi_curve_document_set(r->document, key, field, row->cells[i], r->error)) {
            return false;
        }
    }
    return true;
}

static bool heads_a_table(reader *r, const spi_csv_row *row) {
    spi_csv_context context = {&r->header, r->cursor, r->separator, r->document->decimal_mark};
    return r->width == 0 && spi_csv_heads_a_table(row, &context, &r->corner);
}

/* A row that starts with '#' is a comment, unless it has the times of named rows below it. */
static void uncover_corner(reader *r, spi_csv_row *row) {
    const char *cursor = row->start + strspn(row->start, "#");
    spi_csv_row times;
    spi_csv_row curve;
    if (spi_csv_next_row(&cursor, r->separator, &times) &&
        spi_csv_next_row(&cursor, r->separator, &curve) && curve.count == times.count &&
        spi_csv_count_numbers(&times) + 1 == times.count &&
        !spi_csv_starts_as_number(curve.cells[0]) && heads_a_table(r, &times)) {
        *row = times;
    }
}

static bool take_row(reader *r, const spi_csv_row *row) {
    if (row->too_wide) {
        return spi_fail(r->error, "the row has more than %d cells", SPI_CSV_MAX_CELLS);
    }
    if (!holds_a_key(r, row)) {
        if (r->width == 0) {
            r->header = *row;
        }
        return true;
    }
    if (r->is_table) {
        return take_table_row(r, row, SPI_KEY_VALUE);
    }
    if (heads_a_table(r, row)) {
        r->is_table = true;
        r->width = row->count;
        return take_table_row(r, row, SPI_KEY_TIME);
    }
    return (r->width > 0 || lay_out(r, row)) && take_key(r, row);
}

bool spi_curve_read_csv(spi_curve_document *document, spi_error *error) {
    const char *text = (const char *)document->text.bytes;
    char separator = spi_csv_separator(text);
    document->decimal_mark = spi_csv_decimal_mark(text, separator);
    reader r = {document, error, text, separator, .header.start = text};
    for (spi_csv_row row; spi_csv_next_row(&r.cursor, separator, &row);) {
        if (r.width == 0 && *row.start == '#') {
            uncover_corner(&r, &row);
        }
        if (row.count > 0 && !take_row(&r, &row)) {
            return spi_curve_document_blame(document, row.start, error);
        }
    }
    document->commas_part_cells = separator == ',';
    return true;
}
