#include "base/system/interrupt.h"

#include <stdatomic.h>
#include <windows.h>

static atomic_bool interrupted;

/* It runs on a thread of its own. What it does not take ends the process. */
static BOOL WINAPI note_interrupt(DWORD event) {
    return (event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT) &&
           !atomic_exchange(&interrupted, true);
}

void spi_catch_interrupts(void) {
    SetConsoleCtrlHandler(note_interrupt, TRUE);
}

bool spi_interrupted(void) {
    return interrupted;
}
