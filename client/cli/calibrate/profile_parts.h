/* A profile taken apart, so that two can be compared and combined: a JSON object with a member for
 * each part that is not at its default. The keys are those of the profile, but each locomotion
 * setting and each action is a part of its own: "height", "feet", "locomotion.walk_speed",
 * "actions.Jab".
 *
 * The caller releases what it is given with json_decref. NULL means that memory ran out. */
#ifndef SPI_CLI_PROFILE_PARTS_H
#define SPI_CLI_PROFILE_PARTS_H

#include <jansson.h>

#include "client/cli/profile/profile_file.h"

json_t *spi_parts_of_message(const Sixphase__V1__Profile *message);
json_t *spi_parts_of_spec(const sp_profile *spec);

/* The context of the action that a key stands for, or NULL if it is another part's. */
const char *spi_part_context(const char *key);

/* Puts a profile together, and checks it. It gets no name but its own. `source` is for messages. */
bool spi_parts_assemble(json_t *parts, const char *source, spi_profile_file *file,
                        spi_error *error);

#endif
