/* What a profile resolves to, with every default filled in. */
#ifndef SPI_CLI_PROFILE_REPORT_H
#define SPI_CLI_PROFILE_REPORT_H

#include "client/cli/shell/terminal.h"
#include "client/clips/motion/performance.h"
#include "core/model/profile.h"

/* Where the profile and the clip seem to disagree, it says so. `performance` may be NULL. */
void spi_print_profile(spi_terminal *terminal, const spi_profile *profile,
                       const spi_performance *performance);

/* One object, with the "profile" as protobuf JSON and its "required_bones". */
bool spi_print_profile_json(spi_terminal *terminal, const spi_profile *profile, spi_error *error);

#endif
