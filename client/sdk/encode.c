#include "client/sdk/encode.h"

#include <assert.h>

#include "client/sdk/encode_fields.h"
#include "sixphase/v1/analyzer.pb.h"

/* Each region once, however often the game named it, and none where all are meant. */
static bool write_regions(pb_ostream_t *stream, const pb_field_t *field, void *const *source) {
    const spi_request *request = *source;
    const spi_profile *profile = request->profile;
    if (request->boundary.regions == spi_profile_all_regions(profile)) {
        return true;
    }
    for (uint32_t i = 0; i < profile->region_count; i++) {
        if ((request->boundary.regions & (1U << i)) &&
            !spi_write_text(stream, field->tag, profile->regions[i].name)) {
            return false;
        }
    }
    return true;
}

static sixphase_v1_Boundary boundary_message(const spi_request *request) {
    const spi_boundary_spec *spec = request->boundary.spec;
    return (sixphase_v1_Boundary){
        .kind = (sixphase_v1_BoundaryKind)spec->kind,
        .context = spi_text_field(spec->context),
        .montage = spec->montage,
        .play_rate = spec->play_rate,
        .regions = spi_written_field(write_regions, request),
        .blend_in = spec->blend_in,
        .position = spec->position,
        .hold_open = spec->hold_open,
    };
}

static sixphase_v1_Open open_message(const spi_request *request) {
    return (sixphase_v1_Open){
        .profile = spi_text_field(request->profile->name),
        .name = spi_text_field(request->open.name),
        .preview = request->open.preview,
    };
}

/* Fills the member of the command's oneof, and returns its tag. */
static pb_size_t fill_kind(sixphase_v1_Command *command, const spi_request *request) {
    switch (request->kind) {
    case SPI_REQUEST_OPEN:
        command->kind.open = open_message(request);
        return sixphase_v1_Command_open_tag;
    case SPI_REQUEST_CLOSE:
        return sixphase_v1_Command_close_tag;
    case SPI_REQUEST_BOUNDARY:
        command->kind.boundary = boundary_message(request);
        return sixphase_v1_Command_boundary_tag;
    case SPI_REQUEST_ADVANCE:
        command->kind.advance.time = request->advance_time;
        return sixphase_v1_Command_advance_tag;
    case SPI_REQUEST_RESET:
        return sixphase_v1_Command_reset_tag;
    case SPI_REQUEST_POSE_SOURCE:
        command->kind.pose_source.automatic = request->pose_source_bound;
        return sixphase_v1_Command_pose_source_tag;
    case SPI_REQUEST_CLIENT_REFUSAL:
        command->kind.client_refusal.code = (sixphase_v1_RefusalCode)request->refusal.status;
        command->kind.client_refusal.message = spi_text_field(request->refusal.message);
        return sixphase_v1_Command_client_refusal_tag;
    case SPI_REQUEST_PROFILE:
    case SPI_REQUEST_SNAPSHOT:
    case SPI_REQUEST_LOCOMOTION:
        break;
    }
    return 0;
}

bool spi_encode_command(spi_buffer *tick, const spi_request *request) {
    sixphase_v1_Command command = {.character = request->character};
    command.which_kind = fill_kind(&command, request);
    assert(command.which_kind != 0);
    pb_ostream_t stream = spi_appending_stream(tick);
    return spi_write_message(&stream, sixphase_v1_Tick_commands_tag, sixphase_v1_Command_fields,
                             &command);
}

bool spi_encode_sequence(spi_buffer *tick, uint64_t sequence) {
    pb_ostream_t stream = spi_appending_stream(tick);
    return pb_encode_tag(&stream, PB_WT_VARINT, sixphase_v1_Tick_sequence_tag) &&
           pb_encode_varint(&stream, sequence);
}
