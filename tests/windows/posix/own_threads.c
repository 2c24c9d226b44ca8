#include "tests/windows/own_threads.h"

#include <sched.h>
#include <sys/stat.h>

/* A folder has two links, and one more for each folder in it. */
int count_threads(void) {
    struct stat tasks;
    return stat("/proc/self/task", &tasks) == 0 ? (int)tasks.st_nlink - 2 : 0;
}

void yield_thread(void) {
    sched_yield();
}
