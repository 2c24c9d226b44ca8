/* All that it takes to play a clip: its performance, its profile and its actions. */
#ifndef SPI_CLI_CLIP_SETUP_H
#define SPI_CLI_CLIP_SETUP_H

#include "client/cli/profile/profile_file.h"
#include "client/cli/run/run.h"
#include "client/cli/shell/command.h"
#include "client/clips/clip_file.h"
#include "client/clips/demo_motion.h"
#include "client/clips/motion/geometry.h"

/* A member of a command's settings. It borrows its texts. */
typedef struct spi_clip_setup_source {
    const char *file;    /* NULL for the demo */
    const char *clip;    /* NULL for the file's only one */
    const char *profile; /* NULL for a humanoid with ALS's speeds and curves */
    bool plant_feet;     /* whether that humanoid does */
} spi_clip_setup_source;

#define SPI_CLIP_SETUP_TEXT(settings_type, member, field, flag, value, phrase)                     \
    {                                                                                              \
        flag, value, SPI_OPTION_TEXT,                                                              \
            .offset = offsetof(settings_type, member) + offsetof(spi_clip_setup_source, field),    \
            .help = (phrase)                                                                       \
    }

/* The rows of a table of options that fill `member`, but for its file. */
#define SPI_CLIP_SETUP_OPTIONS(settings_type, member)                                              \
    SPI_CLIP_SETUP_TEXT(settings_type, member, clip, "--clip", "NAME",                             \
                        "which clip to play, of a file that has several"),                         \
        SPI_CLIP_SETUP_TEXT(settings_type, member, profile, "--profile", "FILE",                   \
                            "a profile's file or a preset's name; without it, a humanoid with "    \
                            "ALS's speeds and curves")

/* Its members point to each other, so it must not move. */
typedef struct spi_clip_setup {
    spi_performance performance;
    const spi_profile *profile;                   /* the clip has all its required bones */
    int *bones;                                   /* in the skeleton, of each required bone */
    spi_run_action actions[SPI_DEMO_PUNCH_COUNT]; /* in order of time, and not overlapping */
    size_t action_count;

    spi_profile_file profile_file;
    spi_clip_set clip_file;
    spi_clip demo;
} spi_clip_setup;

/* Reads no file. A failure is misuse. */
bool spi_clip_setup_source_check(const spi_clip_setup_source *source, spi_error *error);

/* Close it even after a failure. */
bool spi_clip_setup_open(spi_clip_setup *setup, const spi_clip_setup_source *source,
                         spi_error *error);
void spi_clip_setup_close(spi_clip_setup *setup);

/* Defines its profile, under the name `setup->profile->name`. */
sp_status spi_clip_setup_define(const spi_clip_setup *setup, sp_client *client);

/* Where a point of its profile is, in component space. */
vec3s spi_clip_setup_locate(const spi_clip_setup *setup, const spi_point *point, double time);

#endif
