/* Stands for an engine that happens to use one of our private names. The static SDK must neither
 * clash with it nor call it. */
#include <stdlib.h>

void spi_allocate(void);

void spi_allocate(void) {
    abort();
}
