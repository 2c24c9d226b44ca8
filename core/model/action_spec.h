/* An action as games and the wire have it, with its regions by name: its checks, and the way to an
 * spi_action and back. `profile` has explicit regions. */
#ifndef SPI_MODEL_ACTION_SPEC_H
#define SPI_MODEL_ACTION_SPEC_H

#include "base/error.h"
#include "core/model/action.h"

bool spi_action_spec_check(const sp_pinned_action *spec, const sp_profile *profile,
                           spi_error *error);

/* Each fills the arrays, which have room for the action's strikes and hits. What it returns borrows
 * those, the context, and the profile's names. The spec has been checked. */
spi_action spi_action_from_spec(const sp_pinned_action *spec, const sp_profile *profile,
                                spi_strike *strikes, spi_hit *hits);
sp_pinned_action spi_action_to_spec(const spi_action *action, const sp_profile *profile,
                                    sp_strike *strikes, sp_hit *hits);

#endif
