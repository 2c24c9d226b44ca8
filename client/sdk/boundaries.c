/* Actions, montages, their rates, state transitions and teleports. */
#include "client/sdk/client.h"
#include "client/sdk/sized.h"

static bool read_action(const sp_action *given, spi_boundary_spec *spec, spi_error *error) {
    sp_action action;
    if (!spi_sized_read(SPI_LAYOUT(sp_action), given, &action, error) ||
        !spi_flags_check("the action's flags", action.flags, SP_ACTION_HOLD_OPEN, error)) {
        return false;
    }
    if (action.region_count > 0 && !action.regions) {
        return spi_fail(error, "the action counts %u regions, but their array is NULL",
                        action.region_count);
    }
    spec->context = action.context;
    spec->regions = action.regions;
    spec->region_count = action.region_count;
    spec->play_rate = action.play_rate;
    spec->blend_in = action.blend_in;
    spec->position = action.position;
    spec->loop_length = action.loop_length;
    spec->hold_open = action.flags & SP_ACTION_HOLD_OPEN;
    return true;
}

/* `action` is NULL for a boundary that starts none, or one with every default. */
static sp_status queue(sp_client *client, uint64_t id, spi_boundary_spec spec,
                       const sp_action *action) {
    spi_character *character = spi_client_find(client, id);
    if (!character) {
        return spi_client_refuse_stranger(client, id);
    }
    if (action && !read_action(action, &spec, &client->error)) {
        return spi_client_blame(client, id, SP_BAD_COMMAND);
    }
    spi_command command = {SPI_COMMAND_BOUNDARY, .boundary = spec};
    sp_status status =
        spi_boundary_check(&spec, character->profile, &command.regions, &client->error);
    if (status == SP_OK) {
        status = spi_client_run(client, character, &command);
    }
    return spi_client_blame(client, id, status);
}

static sp_status report(sp_client *client, uint64_t id, spi_boundary_kind kind, uint64_t montage,
                        const sp_action *action) {
    return queue(client, id, (spi_boundary_spec){.kind = kind, .montage = montage}, action);
}

sp_status sp_start_action(sp_client *client, uint64_t character, const sp_action *action) {
    return report(client, character, SPI_START_ACTION, 0, action);
}

sp_status sp_cancel_action(sp_client *client, uint64_t character) {
    return report(client, character, SPI_CANCEL_ACTION, 0, NULL);
}

sp_status sp_end_action(sp_client *client, uint64_t character) {
    return report(client, character, SPI_END_ACTION, 0, NULL);
}

sp_status sp_start_montage(sp_client *client, uint64_t character, uint64_t montage,
                           const sp_action *action) {
    return report(client, character, SPI_MONTAGE_START, montage, action);
}

sp_status sp_blend_out_montage(sp_client *client, uint64_t character, uint64_t montage) {
    return report(client, character, SPI_MONTAGE_BLEND_OUT, montage, NULL);
}

sp_status sp_interrupt_montage(sp_client *client, uint64_t character, uint64_t montage) {
    return report(client, character, SPI_MONTAGE_INTERRUPTED, montage, NULL);
}

sp_status sp_end_montage(sp_client *client, uint64_t character, uint64_t montage) {
    return report(client, character, SPI_MONTAGE_END, montage, NULL);
}

sp_status sp_set_action_rate(sp_client *client, uint64_t character, float play_rate) {
    return sp_set_montage_rate(client, character, 0, play_rate);
}

sp_status sp_set_montage_rate(sp_client *client, uint64_t character, uint64_t montage,
                              float play_rate) {
    spi_boundary_spec spec = {.kind = SPI_RATE_CHANGE, .montage = montage, .play_rate = play_rate};
    return queue(client, character, spec, NULL);
}

sp_status sp_report_state_transition(sp_client *client, uint64_t character) {
    return report(client, character, SPI_STATE_TRANSITION, 0, NULL);
}

sp_status sp_report_teleport(sp_client *client, uint64_t character) {
    return report(client, character, SPI_TELEPORT, 0, NULL);
}
