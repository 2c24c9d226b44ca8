/* Learned actions as two tables for people: their hits, and their strikes. */
#ifndef SPI_CLI_ACTION_TABLES_H
#define SPI_CLI_ACTION_TABLES_H

#include "client/cli/shell/grid.h"
#include "sixphase/v1/inspector.pb-c.h"

typedef struct spi_action_tables {
    spi_grid hits;
    spi_grid strikes;
} spi_action_tables;

spi_action_tables spi_action_tables_make(void);

/* `learned` must have its action. Returns false when memory runs out. */
bool spi_action_tables_add(spi_action_tables *tables, const Sixphase__V1__LearnedAction *learned);

/* Says so if they are empty. */
void spi_action_tables_print(const spi_action_tables *tables, spi_terminal *terminal);

void spi_action_tables_free(spi_action_tables *tables);

#endif
