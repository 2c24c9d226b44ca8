/* The files of assets/, which the build puts inside the program. */
#ifndef SPI_CLI_PAGE_ASSETS_H
#define SPI_CLI_PAGE_ASSETS_H

#include <stddef.h>

typedef struct spi_page_asset {
    const char *path; /* "/main.js" */
    const unsigned char *bytes;
    size_t size;
} spi_page_asset;

/* Ends with a NULL path. */
extern const spi_page_asset spi_page_assets[];

#endif
