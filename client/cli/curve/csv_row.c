#include "client/cli/curve/csv_row.h"

#include <string.h>

static const char *past_padding(const char *text, char separator) {
    return text + strspn(text, separator == '\t' ? " " : " \t");
}

/* The quote that closes the one at `text`, or NULL. */
static const char *closing_quote(const char *text) {
    const char *quote = strchr(text + 1, '"');
    while (quote && quote[1] == '"') {
        quote = strchr(quote + 2, '"');
    }
    return quote;
}

/* Leaves `*cursor` at the separator or the end of the line. */
static spi_span take_cell(const char **cursor, char separator) {
    const char ends[] = {separator, '\r', '\n', '\0'};
    const char *start = past_padding(*cursor, separator);
    const char *quote = *start == '"' ? closing_quote(start) : NULL;
    const char *end = quote ? quote : start;
    *cursor = end += strcspn(end, ends);
    while (end > start && strchr(" \t", end[-1])) {
        end--;
    }
    if (quote && end == quote + 1) {
        return (spi_span){start + 1, (size_t)(quote - start - 1)};
    }
    return (spi_span){start, (size_t)(end - start)};
}

/* Neither a column headed "#", nor a spreadsheet's "#DIV/0!" or "#N/A". */
static bool is_comment(const char *line, char separator) {
    if (line[0] != '#') {
        return false;
    }
    size_t error_size = strspn(line + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0!?#");
    return line[1 + error_size] != separator || (separator == ' ' && error_size == 0);
}

bool spi_csv_next_row(const char **cursor, char separator, spi_csv_row *row) {
    row->start = *cursor;
    row->count = 0;
    row->too_wide = false;
    if (is_comment(*cursor, separator)) {
        *cursor += strcspn(*cursor, "\r\n");
    }
    for (size_t column = 0; **cursor; column++) {
        spi_span cell = take_cell(cursor, separator);
        if (column < SPI_CSV_MAX_CELLS) {
            row->cells[column] = cell;
            row->count = cell.size > 0 ? column + 1 : row->count;
        } else if (cell.size > 0) {
            row->too_wide = true;
        }
        if (**cursor && *(*cursor)++ != separator) {
            break;
        }
    }
    return *row->start != '\0';
}

bool spi_csv_is_number(spi_span cell) {
    double number;
    return spi_span_number(cell, '.', &number) || spi_span_number(cell, ',', &number);
}

bool spi_csv_starts_as_number(spi_span cell) {
    size_t signs = strspn(cell.start, "+-.");
    return signs < cell.size && cell.start[signs] >= '0' && cell.start[signs] <= '9';
}

size_t spi_csv_count_numbers(const spi_csv_row *row) {
    size_t numbers = 0;
    for (size_t i = 0; i < row->count; i++) {
        numbers += spi_csv_is_number(row->cells[i]);
    }
    return numbers;
}

spi_span spi_csv_cell(const spi_csv_row *row, size_t column) {
    return column < row->count ? row->cells[column] : (spi_span){row->start, 0};
}

static size_t count_rows_of_numbers(const char *text, char separator) {
    size_t rows = 0;
    for (spi_csv_row row; spi_csv_next_row(&text, separator, &row);) {
        size_t numbers = 0;
        for (size_t i = 0; i < row.count; i++) {
            /* "1, 2" is not "1," and "2". */
            spi_span cell = row.cells[i];
            numbers += spi_csv_is_number(cell) && cell.start[cell.size - 1] != ',';
        }
        rows += numbers >= 2;
    }
    return rows;
}

char spi_csv_separator(const char *text) {
    char best = ',';
    size_t most = 0;
    for (const char *separator = ";\t|, "; *separator; separator++) {
        size_t rows = count_rows_of_numbers(text, *separator);
        if (rows > most) {
            best = *separator;
            most = rows;
        }
    }
    return best;
}

bool spi_csv_has_decimal_comma(spi_span cell) {
    const char *comma = memchr(cell.start, ',', cell.size);
    if (!comma || !spi_csv_is_number(cell)) {
        return false;
    }
    const char *digits = cell.start + strspn(cell.start, "+-");
    bool three_follow = cell.start + cell.size - comma == 4;
    return !three_follow || *digits == '0' || comma - digits > 3;
}

char spi_csv_decimal_mark(const char *text, char separator) {
    for (spi_csv_row row; spi_csv_next_row(&text, separator, &row);) {
        for (size_t i = 0; i < row.count; i++) {
            if (spi_csv_has_decimal_comma(row.cells[i])) {
                return ',';
            }
        }
    }
    return '.';
}
