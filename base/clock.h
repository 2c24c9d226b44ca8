/* The machine's steady clock, for the server and the clients. The core never reads it. */
#ifndef SPI_BASE_CLOCK_H
#define SPI_BASE_CLOCK_H

/* Seconds since some moment in the past. */
double spi_clock_seconds(void);

#endif
