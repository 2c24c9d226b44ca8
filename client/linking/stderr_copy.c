/* What the linked-in libraries know as stderr: see meson.build. */
#include <stdio.h>

FILE *spi_stderr_copy;

__attribute__((constructor)) static void copy_stderr(void) {
    spi_stderr_copy = stderr;
}
