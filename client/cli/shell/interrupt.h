/* Lets a long command stop cleanly on Ctrl-C or SIGTERM. */
#ifndef SPI_CLI_INTERRUPT_H
#define SPI_CLI_INTERRUPT_H

#include <stdbool.h>

/* The first such signal then only cuts short a poll or a sleep; a second ends the process. One
 * that is ignored, as in a shell's background job, stays so. */
void spi_catch_interrupts(void);

bool spi_interrupted(void);

#endif
