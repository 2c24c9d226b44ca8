/* A pinned action's hits at any time of its clip, with no state. */
#include <math.h>

#include "base/text.h"
#include "client/sdk/client.h"
#include "client/sdk/sized.h"

static sp_status check_frame(float from, float to, spi_error *error) {
    bool finite = isfinite(from) && isfinite(to);
    if (!finite || to < from) {
        return spi_refuse(error, finite ? SP_BAD_COMMAND : SP_NOT_FINITE,
                          "the frame goes from %g to %g; give seconds into the clip, the earlier "
                          "first, and ask twice at a loop's seam",
                          (double)from, (double)to);
    }
    return SP_OK;
}

sp_status sp_hits_at(sp_client *client, const char *profile, const char *context, float from,
                     float to, sp_active_hits *found) {
    sp_active_hits own;
    if (!client || !spi_sized_read(SPI_LAYOUT(sp_active_hits), found, &own, &client->error)) {
        return SP_BAD_COMMAND;
    }
    const spi_profile *defined = spi_client_find_profile(client, profile);
    sp_status status = defined ? check_frame(from, to, &client->error) : SP_NO_PROFILE;
    if (status != SP_OK) {
        return status;
    }
    const spi_action *action = spi_profile_find_action(defined, spi_text_or_empty(context));
    own = (sp_active_hits){found->size};
    for (uint32_t i = 0; action && i < action->hit_count; i++) {
        const spi_hit *hit = &action->hits[i];
        if (hit->open <= to && from < hit->close) {
            own.hits[own.count++] = (sp_active_hit){defined->regions[hit->region].name, i + 1,
                                                    hit->open, hit->close, hit->strength};
        }
    }
    spi_sized_copy(found, own.size, &own, sizeof own);
    return SP_OK;
}
