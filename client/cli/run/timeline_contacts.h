/* The top rows of a timeline: when a region can hit, and when a foot is on the ground. */
#ifndef SPI_CLI_TIMELINE_CONTACTS_H
#define SPI_CLI_TIMELINE_CONTACTS_H

#include "client/cli/run/timeline_block.h"

/* Of the widest of the hit rows' labels, or 0. */
int spi_hit_label_width(const spi_terminal *terminal, const spi_run *run);

/* Each region that hits anywhere in the run has a row in every block. */
void spi_print_hit_rows(const spi_timeline_block *block);
void spi_print_foot_rows(const spi_timeline_block *block);
void spi_print_contact_legend(const spi_timeline_block *block);

#endif
