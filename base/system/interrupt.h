/* Lets a long command stop cleanly on Ctrl-C, and on SIGTERM or Ctrl-Break. */
#ifndef SPI_BASE_SYSTEM_INTERRUPT_H
#define SPI_BASE_SYSTEM_INTERRUPT_H

#include <stdbool.h>

/* The first such signal is then only noted, and may cut short a poll or a sleep; a second ends the
 * process. One that is ignored, as in a shell's background job, stays so. */
void spi_catch_interrupts(void);

bool spi_interrupted(void);

#endif
