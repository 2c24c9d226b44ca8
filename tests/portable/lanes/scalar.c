#ifndef SPI_SCALAR_LANES
#define SPI_SCALAR_LANES
#endif
#include "tests/portable/lanes/operations.h"

void ask_scalar(const question *asked, answers *out) {
    ask(asked, out);
}
