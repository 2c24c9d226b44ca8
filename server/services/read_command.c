#include "server/services/read_command.h"

static spi_open read_open(const Sixphase__V1__Open *message) {
    return (spi_open){
        .profile = message->profile,
        .name = message->name,
        .preview = message->preview,
        .ground_speed = message->ground_speed,
        .confidence = message->confidence,
    };
}

static spi_snapshot read_snapshot(const Sixphase__V1__Snapshot *message) {
    return (spi_snapshot){
        .time = message->time,
        .bone_names = (const char *const *)message->bone_names,
        .bone_name_count = message->n_bone_names,
        .positions = message->positions,
        .position_count = message->n_positions,
        .rotations = message->rotations,
        .rotation_count = message->n_rotations,
        .scales = message->scales,
        .scale_count = message->n_scales,
        .component = message->component,
        .component_count = message->n_component,
        .applied_rate = message->applied_rate,
        .footing = (sp_footing)message->footing,
    };
}

static spi_boundary_spec read_boundary(const Sixphase__V1__Boundary *message) {
    return (spi_boundary_spec){
        .kind = (spi_boundary_kind)message->kind,
        .context = message->context,
        .montage = message->montage,
        .play_rate = message->play_rate,
        .regions = (const char *const *)message->regions,
        .region_count = message->n_regions,
        .blend_in = message->blend_in,
        .position = message->position,
        .loop_length = message->loop_length,
        .hold_open = message->hold_open,
    };
}

static spi_locomotion read_locomotion(const Sixphase__V1__Locomotion *message) {
    return (spi_locomotion){
        .speed = message->speed,
        .gait = message->gait,
        .crouch = message->crouch,
        .scale = message->scale,
    };
}

spi_command spi_read_command(const Sixphase__V1__Command *message) {
    spi_command command = {.kind = SPI_COMMAND_NONE, .character = message->character};
    switch (message->kind_case) {
    case SIXPHASE__V1__COMMAND__KIND_OPEN:
        command.kind = SPI_COMMAND_OPEN;
        command.open = read_open(message->open);
        break;
    case SIXPHASE__V1__COMMAND__KIND_CLOSE:
        command.kind = SPI_COMMAND_CLOSE;
        break;
    case SIXPHASE__V1__COMMAND__KIND_SNAPSHOT:
        command.kind = SPI_COMMAND_SNAPSHOT;
        command.snapshot = read_snapshot(message->snapshot);
        break;
    case SIXPHASE__V1__COMMAND__KIND_BOUNDARY:
        command.kind = SPI_COMMAND_BOUNDARY;
        command.boundary = read_boundary(message->boundary);
        break;
    case SIXPHASE__V1__COMMAND__KIND_LOCOMOTION:
        command.kind = SPI_COMMAND_LOCOMOTION;
        command.locomotion = read_locomotion(message->locomotion);
        break;
    case SIXPHASE__V1__COMMAND__KIND_ADVANCE:
        command.kind = SPI_COMMAND_ADVANCE;
        command.advance_time = message->advance->time;
        break;
    case SIXPHASE__V1__COMMAND__KIND_RESET:
        command.kind = SPI_COMMAND_RESET;
        break;
    case SIXPHASE__V1__COMMAND__KIND_POSE_SOURCE:
        command.kind = SPI_COMMAND_POSE_SOURCE;
        command.pose_source_bound = message->pose_source->automatic;
        break;
    case SIXPHASE__V1__COMMAND__KIND_CLIENT_REFUSAL:
        command.kind = SPI_COMMAND_CLIENT_REFUSAL;
        command.client_refusal = (spi_client_refusal){(sp_status)message->client_refusal->code,
                                                      message->client_refusal->message};
        break;
    case SIXPHASE__V1__COMMAND__KIND_LESSON:
        command.kind = SPI_COMMAND_LESSON;
        break;
    default:
        break;
    }
    return command;
}

static bool read_action(const Sixphase__V1__Action *message, spi_arena *arena,
                        sp_pinned_action *action) {
    sp_strike *strikes = spi_arena_allocate(arena, message->n_strikes, sizeof *strikes);
    sp_hit *hits = spi_arena_allocate(arena, message->n_hits, sizeof *hits);
    for (size_t i = 0; strikes && i < message->n_strikes; i++) {
        const Sixphase__V1__Strike *it = message->strikes[i];
        strikes[i] =
            (sp_strike){sizeof *strikes, it->region, it->start, it->peak, it->end, it->strength};
    }
    for (size_t i = 0; hits && i < message->n_hits; i++) {
        const Sixphase__V1__Hit *it = message->hits[i];
        hits[i] = (sp_hit){sizeof *hits, it->strength, it->region, it->open, it->close};
    }
    *action = (sp_pinned_action){.context = message->context,
                                 .strikes = strikes,
                                 .strike_count = (uint32_t)message->n_strikes,
                                 .hits = hits,
                                 .hit_count = (uint32_t)message->n_hits,
                                 .confidence = message->confidence,
                                 .flags = message->no_attack ? SP_PINNED_NO_ATTACK : 0};
    return !arena->failure;
}

const spi_lesson_spec *spi_read_lesson_message(const Sixphase__V1__Lesson *message,
                                               spi_arena *arena) {
    spi_lesson_spec *lesson = spi_arena_allocate(arena, 1, sizeof *lesson);
    if (!lesson) {
        return NULL;
    }
    *lesson = (spi_lesson_spec){message->profile,
                                .flags = message->provisional ? SPI_LESSON_PROVISIONAL : 0};
    return !message->action || read_action(message->action, arena, &lesson->action) ? lesson : NULL;
}
