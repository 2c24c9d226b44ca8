#include "client/cli/load/system.h"

#include <mmsystem.h>

/* Windows has no limit to raise. But its waits would end only every 16 ms, which is a whole frame.
 */
bool spi_allow_connections(size_t connections, spi_error *error) {
    (void)connections;
    (void)error;
    timeBeginPeriod(1);
    return true;
}

/* WSAPoll returns at once if it has no socket. */
bool spi_await_connections(struct pollfd *descriptors, size_t count, double seconds) {
    int milliseconds = (int)(seconds * 1000);
    int ready = WSAPoll(descriptors, (ULONG)count, milliseconds);
    if (ready < 0) {
        Sleep((DWORD)milliseconds);
    }
    return ready > 0;
}

static double seconds_of(FILETIME time) {
    return (double)((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) / 1e7;
}

/* Here clock() counts the time that has passed. */
double spi_processor_seconds(void) {
    FILETIME unused;
    FILETIME kernel = {0};
    FILETIME user = {0};
    GetProcessTimes(GetCurrentProcess(), &unused, &unused, &kernel, &user);
    return seconds_of(kernel) + seconds_of(user);
}
