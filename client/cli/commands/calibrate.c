/* `sixphase calibrate`: measures a character's clips, and writes the profile that fits them. */
#include "base/memory.h"
#include "client/cli/calibrate/collection.h"
#include "client/cli/calibrate/corrections.h"
#include "client/cli/calibrate/report.h"
#include "client/cli/commands/commands.h"
#include "client/cli/plot/output_file.h"
#include "client/cli/review/review.h"

typedef struct calibrate_settings {
    spi_option_list files;
    const char *clip;
    const char *profile;
    const char *output;
    spi_review_files review;
    bool json;
} calibrate_settings;

typedef struct calibrate_job {
    const calibrate_settings *settings;
    spi_progress progress;
    spi_clip_paths paths;
    spi_corrections corrections;
    spi_collection collection;
    spi_calibration calibration;
} calibrate_job;

/* Of all that is read or written besides, nothing may give way to a sheet or to marks. */
static bool review_spares_the_rest(const calibrate_job *job, spi_error *error) {
    const calibrate_settings *settings = job->settings;
    bool spares = spi_review_spares(&settings->review, settings->output, error) &&
                  spi_review_spares(&settings->review, settings->profile, error);
    for (size_t i = 0; spares && i < job->paths.count; i++) {
        spares = spi_review_spares(&settings->review, job->paths.items[i], error);
    }
    return spares;
}

static spi_exit list_files(calibrate_job *job, spi_error *error) {
    const calibrate_settings *settings = job->settings;
    for (size_t i = 0; i < settings->files.count; i++) {
        if (!spi_clip_paths_add(&job->paths, settings->files.items[i], &job->progress, error)) {
            return SPI_EXIT_FAILURE;
        }
    }
    for (size_t i = 0; i < job->paths.count; i++) {
        if (spi_output_file_would_replace(settings->output, job->paths.items[i])) {
            spi_fail(error, "--output would overwrite the clip %s; give another file",
                     job->paths.items[i]);
            return SPI_EXIT_MISUSE;
        }
    }
    return spi_review_check_names(&settings->review, error) && review_spares_the_rest(job, error)
               ? SPI_EXIT_SUCCESS
               : SPI_EXIT_MISUSE;
}

static bool find_rig(calibrate_job *job, spi_error *error) {
    const spi_clip_set *sample = job->collection.sample;
    if (!spi_calibration_begin(&job->calibration, sample, error)) {
        spi_error_locate(error, "%s", job->settings->files.items[0]);
        return false;
    }
    return spi_corrections_apply(&job->corrections, &job->calibration, sample->clips,
                                 &job->progress, error);
}

/* Among several files, it is no fault of one that it lacks the clip that was asked for. */
static bool measure_file(calibrate_job *job, const spi_source *source, spi_error *error) {
    const char *name = job->settings->clip;
    const spi_clip_set *file = &source->file;
    const spi_clip *only = name ? spi_clip_file_choose(file, name, error) : NULL;
    bool measured = !name || only || job->collection.count > 1;
    for (const spi_clip *clip = file->clips; measured && clip < file->clips + file->clip_count;
         clip++) {
        if (!name || clip == only) {
            measured = spi_calibration_add(&job->calibration, clip, source->path, error);
        }
    }
    if (!measured) {
        spi_error_locate(error, "%s", source->path);
    }
    return measured;
}

static bool measure_files(calibrate_job *job, spi_error *error) {
    spi_collection *collection = &job->collection;
    for (size_t i = 0; i < collection->count; i++) {
        spi_source *source = &collection->sources[i];
        if (source->skipped) {
            continue;
        }
        spi_progress_step(&job->progress, "Measuring", i, collection->count, source->path);
        bool measured = spi_source_fetch(source, error) && measure_file(job, source, error);
        spi_source_put_away(source);
        if (!measured && !spi_collection_skip(collection, source, error)) {
            return false;
        }
    }
    return job->calibration.clip_count > 0 ||
           spi_fail(error,
                    "no file has just one clip \"%.64s\"; leave out --clip to see their names",
                    job->settings->clip);
}

static bool write_review(calibrate_job *job, spi_error *error) {
    const spi_review_files *files = &job->settings->review;
    if (spi_review_file_count(files) == 0) {
        return true;
    }
    spi_profile_file file = {0};
    bool written = spi_corrections_profile(&job->corrections, &job->calibration, &file, error) &&
                   spi_review_write(files, &job->calibration, file.profile, job->settings->output,
                                    &job->collection, error);
    spi_profile_file_free(&file);
    spi_progress_clear(&job->progress);
    return written;
}

static void print_written(spi_terminal *terminal, const char *path) {
    spi_print(terminal, "Wrote ");
    spi_print_name(terminal, SPI_STYLE_BOLD, path, 0);
    spi_print(terminal, "\n");
}

/* The notes come last, so that a long table does not push them out of sight. */
static bool report(calibrate_job *job, spi_terminal *terminal, spi_error *error) {
    const calibrate_settings *settings = job->settings;
    spi_progress_clear(&job->progress);
    if (!settings->json) {
        spi_print_calibration(terminal, &job->calibration);
        spi_terminal_flush(terminal);
    }
    spi_note_omissions(&job->progress, &job->calibration);
    if (settings->output &&
        !spi_corrections_write(&job->corrections, &job->calibration, &job->progress, error)) {
        return false;
    }
    if (!write_review(job, error)) {
        return false;
    }
    if (settings->json) {
        return spi_print_calibration_json(terminal, &job->calibration, error);
    }
    size_t review_files = spi_review_file_count(&settings->review);
    spi_print(terminal, "%s", settings->output || review_files > 0 ? "\n" : "");
    if (settings->output) {
        print_written(terminal, settings->output);
    }
    for (size_t i = 0; i < review_files; i++) {
        print_written(terminal, spi_review_file(&settings->review, i));
    }
    return true;
}

static bool calibrate(calibrate_job *job, spi_terminal *terminal, spi_error *error) {
    const calibrate_settings *settings = job->settings;
    const spi_collection *collection = &job->collection;
    return (!settings->output || spi_output_file_check(settings->output, error)) &&
           spi_review_check_writable(&settings->review, error) &&
           spi_corrections_read(&job->corrections, settings->profile, settings->output, error) &&
           spi_collection_open(&job->collection, &job->paths, &job->progress, error) &&
           find_rig(job, error) && measure_files(job, error) && report(job, terminal, error) &&
           (collection->faulty == 0 ||
            spi_fail(error, "skipped %zu of %zu files, named above, and measured the rest",
                     collection->faulty, collection->count));
}

static spi_exit run_calibrate(const void *given, spi_terminal *terminal, spi_error *error) {
    calibrate_job job = {given, .progress = {spi_terminal_of(stderr)}};
    spi_exit status = list_files(&job, error);
    if (status == SPI_EXIT_SUCCESS && !calibrate(&job, terminal, error)) {
        status = SPI_EXIT_FAILURE;
    }
    spi_progress_clear(&job.progress);
    spi_calibration_free(&job.calibration);
    spi_collection_free(&job.collection);
    spi_corrections_free(&job.corrections);
    spi_clip_paths_free(&job.paths);
    return status;
}

static const spi_option OPTIONS[] = {
    {NULL, "FILE...", SPI_OPTION_LIST, .required = true,
     .offset = offsetof(calibrate_settings, files),
     .help = "BVH, glTF, GLB or FBX files of one character, or folders of them"},
    {"--clip", "NAME", SPI_OPTION_TEXT, .offset = offsetof(calibrate_settings, clip),
     .help = "measure only this clip"},
    {"--profile", "FILE", SPI_OPTION_TEXT, .offset = offsetof(calibrate_settings, profile),
     .help = "start from this profile or preset: measure with its rig, and keep all that it says"},
    {"--output", "PROFILE.json", SPI_OPTION_TEXT, .offset = offsetof(calibrate_settings, output),
     .help = "also write a profile for the character, keeping what was corrected by hand in it"},
    {"--sheet", "FILE.html", SPI_OPTION_TEXT, .offset = offsetof(calibrate_settings, review.sheet),
     .help = "also write a page that shows the figure at each hit and footfall, least sure first"},
    {"--marks", "FILE", SPI_OPTION_LIST, .offset = offsetof(calibrate_settings, review.marks),
     .help = "also write every hit and footfall to a .csv or .json file; give it twice for both"},
    {"--json", .offset = offsetof(calibrate_settings, json),
     .help = "print a JSON list, with an object for each clip"},
};

static const spi_example EXAMPLES[] = {
    {"knight.glb", "See how fast each clip's feet go, and when it strikes."},
    {"clips/ --output hero.json", "Write one profile from a folder with a file for each clip."},
    {"fox.glb --output fox.json", "Write a profile, with its regions, feet, speeds and strikes."},
    {"knight.glb --output knight.json --sheet knight.html",
     "Check the hits and footfalls by eye, with your corrections."},
    {"knight.glb --marks knight.csv", "Export the hits and footfalls, in seconds and frames."},
    {"knight.glb --clip Walking_A --json",
     "Give a script one clip's speed, footfalls and strikes."},
};

const spi_cli_command spi_calibrate_command = {
    .name = "calibrate",
    .summary = "measure a character's clips, and write a profile",
    .description =
        "Gives a character's height, regions and feet, the speed at which each "
        "clip's feet carry it, in place or travelling, and each clip's strikes. Where the "
        "bones' names tell nothing, it finds the feet from the motion. A file that cannot be read, "
        "or has another skeleton than most, is named and skipped, and the exit status is then 1. "
        "It needs no server.",
    .options = OPTIONS,
    .option_count = SPI_COUNT(OPTIONS),
    .examples = EXAMPLES,
    .example_count = SPI_COUNT(EXAMPLES),
    .settings_size = sizeof(calibrate_settings),
    .run = run_calibrate,
};
