/* Preloaded before ASan, which refuses a library opened with RTLD_DEEPBIND, as Godot opens ours. */
#include <dlfcn.h>
#include <sanitizer/lsan_interface.h>

void *dlopen(const char *file, int mode) {
    union {
        void *symbol;
        void *(*function)(const char *, int);
    } next = {dlsym(RTLD_NEXT, "dlopen")};
    /* Where the loader is run as a program, LSan would take what it keeps for lost. */
    __lsan_disable();
    void *library = next.function(file, mode & ~RTLD_DEEPBIND);
    __lsan_enable();
    return library;
}
