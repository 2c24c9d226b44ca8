#include "client/clips/import/isolate.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"

/* Down the pipe go an outcome, and for each clip a heading, its bones and its transforms. */
typedef struct outcome {
    size_t clip_count; /* 0 on failure */
    spi_error error;
} outcome;

typedef struct heading {
    spi_clip clip; /* its pointers mean nothing to the parent */
    char name[SPI_CLIP_MAX_NAME_SIZE + 1];
} heading;

typedef struct bone {
    int parent;
    char name[SPI_CLIP_MAX_NAME_SIZE + 1];
} bone;

static void send_clip(const spi_clip *clip, FILE *stream) {
    heading head = {.clip = *clip};
    snprintf(head.name, sizeof head.name, "%s", clip->name);
    fwrite(&head, sizeof head, 1, stream);
    for (size_t i = 0; i < clip->skeleton.bone_count; i++) {
        bone sent = {.parent = clip->skeleton.parents[i]};
        snprintf(sent.name, sizeof sent.name, "%s", clip->skeleton.names[i]);
        fwrite(&sent, sizeof sent, 1, stream);
    }
    fwrite(clip->transforms, sizeof *clip->transforms * clip->skeleton.bone_count,
           clip->frame_count, stream);
}

static bool receive_clip(FILE *stream, spi_clip *clip, spi_error *error) {
    heading head;
    if (fread(&head, sizeof head, 1, stream) != 1) {
        return false;
    }
    *clip = head.clip;
    clip->skeleton = (spi_skeleton){0};
    clip->transforms = NULL;
    clip->name = spi_copy_text(NULL, head.name);
    if (!clip->name) {
        return spi_fail(error, "there is no memory for the clip's name");
    }
    for (size_t i = 0; i < head.clip.skeleton.bone_count; i++) {
        bone sent;
        if (fread(&sent, sizeof sent, 1, stream) != 1 ||
            !spi_clip_add_bone(clip, sent.name, strlen(sent.name), sent.parent, error)) {
            return false;
        }
    }
    return spi_clip_add_frames(clip, head.clip.frame_count, error) &&
           fread(clip->transforms, sizeof *clip->transforms * clip->skeleton.bone_count,
                 clip->frame_count, stream) == clip->frame_count;
}

static bool receive(FILE *stream, spi_clip_file *file, spi_error *error) {
    spi_fail(error, "the importer gave up; the file is probably damaged");
    outcome told;
    if (fread(&told, sizeof told, 1, stream) != 1) {
        return false;
    }
    if (told.clip_count == 0) {
        return spi_fail(error, "%s", told.error.message);
    }
    file->clips = spi_allocate_zeroed(NULL, told.clip_count, sizeof(spi_clip));
    if (!file->clips) {
        return spi_fail(error, "there is no memory for the clips");
    }
    while (file->clip_count < told.clip_count) {
        if (!receive_clip(stream, &file->clips[file->clip_count++], error)) {
            return false;
        }
    }
    return true;
}

/* In bytes, or 0 if the system does not say. A sanitizer has reserved terabytes. */
static rlim_t address_space_in_use(void) {
    char line[128] = "";
    FILE *statistics = fopen("/proc/self/statm", "re");
    if (!statistics) {
        return 0;
    }
    rlim_t pages = fgets(line, sizeof line, statistics) ? strtoull(line, NULL, 10) : 0;
    fclose(statistics);
    return pages * (rlim_t)sysconf(_SC_PAGESIZE);
}

/* Where one of these fails, a stricter limit holds already. */
static void limit_resources(void) {
    rlim_t memory = address_space_in_use() + ((rlim_t)SPI_ISOLATE_MAX_GIB << 30);
    setrlimit(RLIMIT_AS, &(struct rlimit){memory, memory});
    setrlimit(RLIMIT_CPU, &(struct rlimit){SPI_ISOLATE_MAX_SECONDS, SPI_ISOLATE_MAX_SECONDS + 1});
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}

static _Noreturn void run_child(spi_clip_reader reader, const void *source, int descriptor) {
    limit_resources();
    FILE *stream = fdopen(descriptor, "wb");
    if (stream) {
        spi_clip_file file = {0};
        outcome told = {0};
        told.clip_count = reader(source, &file, &told.error) ? file.clip_count : 0;
        fwrite(&told, sizeof told, 1, stream);
        for (size_t i = 0; i < told.clip_count; i++) {
            send_clip(&file.clips[i], stream);
        }
        fclose(stream);
    }
    _exit(0);
}

/* Returns the signal that ended it, or 0. */
static int await_child(pid_t child) {
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

static bool hear_child(pid_t child, int descriptor, spi_clip_file *file, spi_error *error) {
    FILE *stream = fdopen(descriptor, "rb");
    bool received = stream ? receive(stream, file, error)
                           : spi_fail(error, "there is no memory for the importer");
    if (stream) {
        fclose(stream);
    } else {
        close(descriptor);
    }
    int ending = await_child(child);
    if (received || ending == 0 || ending == SIGPIPE) {
        return received;
    }
    if (ending == SIGXCPU) {
        return spi_fail(error, "reading it took over the limit of %d s", SPI_ISOLATE_MAX_SECONDS);
    }
    return spi_fail(error, "the importer crashed (%s); the file is probably damaged",
                    strsignal(ending));
}

bool spi_isolate(spi_clip_reader reader, const void *source, spi_clip_file *file,
                 spi_error *error) {
    int ends[2];
    if (pipe(ends) != 0) {
        return spi_fail(error, "cannot start the importer: %s", strerror(errno));
    }
    pid_t child = fork();
    if (child < 0) {
        spi_fail(error, "cannot start the importer: %s", strerror(errno));
        close(ends[0]);
        close(ends[1]);
        return false;
    }
    if (child == 0) {
        close(ends[0]);
        run_child(reader, source, ends[1]);
    }
    close(ends[1]);
    return hear_child(child, ends[0], file, error);
}
