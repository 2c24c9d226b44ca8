#include "client/cli/run/timeline_contacts.h"

#include <inttypes.h>
#include <limits.h>

#include "client/cli/run/hits.h"

static const char HIT_LABEL[] = "hit ";

static const char *hit_mark(const spi_terminal *terminal) {
    return terminal->unicode ? "█" : "#";
}

static const char *stance_mark(const spi_terminal *terminal) {
    return terminal->unicode ? "━" : "=";
}

int spi_hit_label_width(const spi_terminal *terminal, const spi_run *run) {
    int width = 0;
    for (size_t i = 0; i < run->region_count; i++) {
        int needed = (int)sizeof HIT_LABEL - 1 + spi_name_width(terminal, run->regions[i].name);
        if (needed > width && spi_run_next_hit(run, &run->regions[i], NULL)) {
            width = needed;
        }
    }
    return width;
}

/* A bar in every column that it touches, and then its number unless that would hide the next. */
static void print_hit(const spi_timeline_block *block, long *cursor, const spi_run_hit *hit,
                      const spi_run_hit *next) {
    long first = spi_block_column(block, hit->open);
    long last = spi_block_column(block, spi_run_hit_end(block->run, hit));
    for (long column = first; column <= last && column < block->end; column++) {
        spi_block_print_at(block, cursor, column, SPI_STYLE_RED, hit_mark(block->terminal), "");
    }
    char number[16];
    int size =
        snprintf(number, sizeof number, "%" PRIu32 "%s", hit->number, hit->cut_short ? "x" : "");
    long free_until = next ? spi_block_column(block, next->open) : LONG_MAX;
    if (last >= block->first && last < block->end && last + size < free_until) {
        spi_block_print_at(block, cursor, last + 1, SPI_STYLE_BOLD, "", number);
    }
}

static void print_hit_row(const spi_timeline_block *block, const spi_run_region *region) {
    const spi_run_hit *hit = spi_run_next_hit(block->run, region, NULL);
    if (!hit) {
        return;
    }
    char label[sizeof HIT_LABEL + SPI_MAX_NAME_SIZE];
    (void)snprintf(label, sizeof label, "%s%s", HIT_LABEL, region->name);
    spi_block_print_label(block, SPI_STYLE_BOLD, label);
    long cursor = block->first;
    while (hit) {
        const spi_run_hit *next = spi_run_next_hit(block->run, region, hit);
        print_hit(block, &cursor, hit, next);
        hit = next;
    }
    if (cursor == block->first) {
        spi_print_styled(block->terminal, SPI_STYLE_FAINT, "none");
    }
    spi_print(block->terminal, "\n");
}

void spi_print_hit_rows(const spi_timeline_block *block) {
    for (size_t i = 0; i < block->run->region_count; i++) {
        print_hit_row(block, &block->run->regions[i]);
    }
}

/* A foot that has had no footfall may be anywhere, and a blank row would say that it is aloft. */
void spi_print_foot_rows(const spi_timeline_block *block) {
    for (size_t i = 0; i < block->run->foot_count; i++) {
        const spi_run_foot *foot = &block->run->feet[i];
        spi_block_print_label(block, SPI_STYLE_PLAIN, foot->name);
        if (foot->stances.size == 0) {
            spi_print_styled(block->terminal, SPI_STYLE_FAINT, "never lands or lifts");
        }
        long cursor = block->first;
        for (long column = block->first; column < block->end; column++) {
            if (spi_run_is_planted(foot, spi_block_time(block, column) + block->scale.step / 2)) {
                spi_block_print_at(block, &cursor, column, SPI_STYLE_GREEN,
                                   stance_mark(block->terminal), "");
            }
        }
        spi_print(block->terminal, "\n");
    }
}

void spi_print_contact_legend(const spi_timeline_block *block) {
    spi_terminal *terminal = block->terminal;
    if (block->run->hits.size > 0) {
        spi_print_styled(terminal, SPI_STYLE_RED, "%s ", hit_mark(terminal));
        spi_print_wrapped(terminal, 2, "a hit window, then its number, and x if it was cut short");
    }
    if (block->run->foot_count > 0) {
        spi_print_styled(terminal, SPI_STYLE_GREEN, "%s ", stance_mark(terminal));
        spi_print_wrapped(terminal, 2, "a foot on the ground");
    }
}
