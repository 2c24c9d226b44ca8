#include "base/system/sleep.h"

#include <math.h>
#include <windows.h>

void spi_sleep(double seconds) {
    Sleep((DWORD)ceil(seconds * 1000));
}
