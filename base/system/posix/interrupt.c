#include "base/system/interrupt.h"

#include <signal.h>

#include "base/memory.h"

static volatile sig_atomic_t interrupted;

static void note_interrupt(int number) {
    (void)number;
    interrupted = 1;
}

void spi_catch_interrupts(void) {
    static const int numbers[] = {SIGINT, SIGTERM};
    /* With SA_RESTART, a write that waits for a slow reader is not lost. */
    const struct sigaction action = {.sa_handler = note_interrupt,
                                     .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    for (size_t i = 0; i < SPI_COUNT(numbers); i++) {
        struct sigaction before;
        if (sigaction(numbers[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN) {
            sigaction(numbers[i], &action, NULL);
        }
    }
}

bool spi_interrupted(void) {
    return interrupted;
}
