#include "client/cli/calibrate/collection.h"

#include <string.h>

#include "base/system/files.h"

enum {
    MOST_KEPT = 16 << 20, /* bytes of frames */
    MOST_SKETCHES = 64,
};

bool spi_source_fetch(spi_source *source, spi_error *error) {
    return source->file.clips || spi_clip_file_load(source->path, &source->file, error);
}

void spi_source_put_away(spi_source *source) {
    if (!source->stays) {
        spi_clip_file_free(&source->file);
    }
}

bool spi_collection_skip(spi_collection *collection, spi_source *source, const spi_error *error) {
    source->skipped = true;
    if (--collection->left == 0) {
        return false;
    }
    /* A pack comes with the character itself, in a file that is meant to have no clip. */
    if (strstr(error->message, "has a skeleton but no animation")) {
        spi_progress_note(collection->progress, "%s has no animation, so nothing to measure",
                          source->path);
        return true;
    }
    collection->faulty++;
    spi_progress_note(collection->progress, "Skipped %s", error->message);
    return true;
}

static size_t size_of(const spi_clip_set *file) {
    size_t size = 0;
    for (const spi_clip *clip = file->clips; clip < file->clips + file->clip_count; clip++) {
        size += clip->frame_count * clip->skeleton.bone_count * sizeof *clip->transforms;
    }
    return size;
}

static bool can_read_again(const char *path) {
    return spi_file_examine(path).kind == SPI_FILE_REGULAR;
}

static bool join_family(spi_collection *self, spi_source *source, spi_error *error) {
    const spi_clip *clip = source->file.clips;
    while (source->family < self->family_count &&
           !spi_family_fits(&self->families[source->family], clip, NULL)) {
        source->family++;
    }
    if (source->family == self->family_count &&
        !spi_family_found(&self->families[self->family_count++], clip, error)) {
        return false;
    }
    spi_family_join(&self->families[source->family], clip);
    return true;
}

static bool survey(spi_collection *self, spi_error *error) {
    size_t read = 0;
    for (size_t i = 0; i < self->count; i++) {
        spi_source *source = &self->sources[i];
        spi_progress_step(self->progress, "Reading", i, self->count, source->path);
        if (spi_source_fetch(source, error) ? !join_family(self, source, error)
                                            : !spi_collection_skip(self, source, error)) {
            return false;
        }
        read += size_of(&source->file);
        source->stays = read <= MOST_KEPT || self->count == 1 || !can_read_again(source->path);
        spi_source_put_away(source);
    }
    return true;
}

/* Of equals, the first. */
static size_t largest_family(const spi_collection *self) {
    size_t largest = 0;
    for (size_t i = 1; i < self->family_count; i++) {
        largest = self->families[i].members > self->families[largest].members ? i : largest;
    }
    return largest;
}

static void skip_strangers(spi_collection *self, size_t family) {
    for (spi_source *source = self->sources; source < self->sources + self->count; source++) {
        if (!source->skipped && source->family != family) {
            spi_error reason = {"it has another skeleton"};
            spi_family_fits(&self->families[family], &self->families[source->family].founder,
                            &reason);
            spi_fail(&reason, "%s: %s; calibrate it apart", source->path, reason.message);
            spi_collection_skip(self, source, &reason);
        }
    }
}

/* Adds sketches until there are `goal`, spread over the file. */
static bool sketch_file(spi_collection *self, const spi_family *family, const spi_clip_set *file,
                        size_t goal, spi_error *error) {
    spi_clip_set *sketches = &self->sketches;
    size_t count = goal - sketches->clip_count;
    count = count < file->clip_count ? count : file->clip_count;
    for (size_t i = 0; i < count && spi_family_is_typical(family, file->clips); i++) {
        if (!spi_family_sketch(family, &file->clips[i * file->clip_count / count],
                               &sketches->clips[sketches->clip_count++], error)) {
            return false;
        }
    }
    return true;
}

/* Each member has an even share of the sketches. One that is alone is its own sample. */
static bool take_sample(spi_collection *self, const spi_family *family, spi_error *error) {
    self->sample = &self->sketches;
    size_t seen = 0;
    for (spi_source *source = self->sources; source < self->sources + self->count; source++) {
        seen += !source->skipped;
        size_t goal = (seen * MOST_SKETCHES + family->members - 1) / family->members;
        if (source->skipped || goal == self->sketches.clip_count) {
            continue;
        }
        spi_progress_step(self->progress, "Finding the rig in", (size_t)(source - self->sources),
                          source->stays ? 1 : self->count, source->path);
        if (!spi_source_fetch(source, error)) {
            return false;
        }
        if (family->members == 1) {
            source->stays = true;
            self->sample = &source->file;
        } else if (!sketch_file(self, family, &source->file, goal, error)) {
            return false;
        }
        spi_source_put_away(source);
    }
    return self->sample->clip_count > 0 ||
           spi_fail(error, "the files changed while they were read; calibrate again");
}

bool spi_collection_open(spi_collection *collection, const spi_clip_paths *paths,
                         spi_progress *progress, spi_error *error) {
    *collection = (spi_collection){
        .sources = spi_allocate_zeroed(NULL, paths->count, sizeof(spi_source)),
        .progress = progress,
        .families = spi_allocate_zeroed(NULL, paths->count, sizeof(spi_family)),
        .sketches.clips = spi_allocate_zeroed(NULL, MOST_SKETCHES, sizeof(spi_clip)),
    };
    if (!collection->sources || !collection->families || !collection->sketches.clips) {
        return spi_fail(error, "there is no memory for %zu files", paths->count);
    }
    collection->count = collection->left = paths->count;
    for (size_t i = 0; i < paths->count; i++) {
        collection->sources[i].path = paths->items[i];
    }
    if (!survey(collection, error)) {
        return false;
    }
    size_t family = largest_family(collection);
    skip_strangers(collection, family);
    return take_sample(collection, &collection->families[family], error);
}

void spi_collection_free(spi_collection *collection) {
    for (size_t i = 0; i < collection->count; i++) {
        spi_clip_file_free(&collection->sources[i].file);
    }
    for (size_t i = 0; i < collection->family_count; i++) {
        spi_family_free(&collection->families[i]);
    }
    spi_clip_file_free(&collection->sketches);
    spi_release(NULL, collection->families);
    spi_release(NULL, collection->sources);
    *collection = (spi_collection){0};
}
