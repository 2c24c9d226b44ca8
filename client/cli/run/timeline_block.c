#include "client/cli/run/timeline_block.h"

#include <math.h>
#include <string.h>

double spi_block_time(const spi_timeline_block *block, long column) {
    return (double)column * block->scale.step;
}

long spi_block_column(const spi_timeline_block *block, double time) {
    long column = lround(time / block->scale.step);
    return column - (time < spi_block_time(block, column));
}

long spi_block_room(const spi_timeline_block *block) {
    int room = block->terminal->width - block->label_width;
    return room > 0 ? room : 1;
}

void spi_block_print_label(const spi_timeline_block *block, spi_style style, const char *label) {
    spi_print_name(block->terminal, style, label, block->label_width - 1);
    spi_print(block->terminal, " ");
}

void spi_block_print_at(const spi_timeline_block *block, long *cursor, long column, spi_style style,
                        const char *mark, const char *text) {
    long end = column + (*mark != '\0') + (long)strlen(text);
    if (column >= *cursor && end - block->first <= spi_block_room(block)) {
        spi_print_styled(block->terminal, style, "%*s%s%s", (int)(column - *cursor), "", mark,
                         text);
        *cursor = end;
    }
}
