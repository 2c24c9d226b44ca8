/* Preloaded before ASan, which refuses a library opened with RTLD_DEEPBIND, as Godot opens ours. */
#include <dlfcn.h>

void *dlopen(const char *file, int mode) {
    union {
        void *symbol;
        void *(*function)(const char *, int);
    } next = {dlsym(RTLD_NEXT, "dlopen")};
    return next.function(file, mode & ~RTLD_DEEPBIND);
}
