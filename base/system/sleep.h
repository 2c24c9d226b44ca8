/* Waiting with nothing to wait for. */
#ifndef SPI_BASE_SYSTEM_SLEEP_H
#define SPI_BASE_SYSTEM_SLEEP_H

/* For a moment, since an interrupt need not cut it short. */
void spi_sleep(double seconds);

#endif
