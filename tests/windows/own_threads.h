/* The threads of this process. */
#ifndef TESTS_WINDOWS_OWN_THREADS_H
#define TESTS_WINDOWS_OWN_THREADS_H

int count_threads(void);

/* Lets other processes run. */
void yield_thread(void);

#endif
