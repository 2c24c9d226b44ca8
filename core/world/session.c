#include "core/world/session.h"

#include <assert.h>
#include <string.h>

#include "base/text.h"
#include "core/analysis/regions.h"

void spi_definition_release(spi_definition *definition, spi_session_host *host) {
    if (definition && --definition->holders == 0) {
        spi_learned_actions_forget(&host->analysis.learned, definition->profile);
        spi_profile_release(definition->profile);
        spi_release(host->allocator, definition);
    }
}

spi_session *spi_session_create(spi_session_host *host, spi_definition *definition,
                                uint64_t character, const spi_open *open) {
    spi_profile *profile = definition->profile;
    const char *name = spi_text_or_empty(open->name);
    size_t name_size = strlen(name) + 1;
    spi_analyzer measured;
    spi_block block = {.size = sizeof(spi_session)};
    spi_analyzer_lay_out(&measured, &host->analysis, profile, character, &block);

    spi_session *session = spi_allocate_zeroed(host->allocator, 1, block.size + name_size);
    if (!session) {
        return NULL;
    }
    block = (spi_block){(char *)session, sizeof *session};
    spi_analyzer_lay_out(&session->analyzer, &host->analysis, profile, character, &block);
    session->host = host;
    session->definition = definition;
    definition->holders++;
    session->profile = profile;
    session->name = memcpy(block.memory + block.size, name, name_size);
    session->size = (uint32_t)(block.size + name_size);
    session->watermark = SPI_EMPTY_WATERMARK;
    session->analyzer.next.scale = 1;
    session->preview = open->preview;
    spi_pace_open(&session->analyzer.feet.pace, &definition->gaits,
                  (spi_measurement){open->ground_speed, open->confidence});
    session->vitals = (spi_session_vitals){.snapshot_at = host->now, .analyzed_at = host->now};
    return session;
}

static void stop_waiting(spi_session *session) {
    if (session->snapshot_waits && !session->preview) {
        spi_list_remove(&session->host->waiting, &session->in_queue);
    }
    session->snapshot_waits = false;
}

void spi_session_destroy(spi_session *session) {
    if (!session) {
        return;
    }
    stop_waiting(session);
    spi_analyzer_forget(&session->analyzer);
    spi_definition_release(session->definition, session->host);
    spi_release(session->host->allocator, session->vitals.refusals.last);
    spi_release(session->host->allocator, session);
}

const spi_pose *spi_session_pose(const spi_session *session) {
    if (session->snapshot_waits) {
        return &session->analyzer.next;
    }
    return session->analyzer.last.time != SPI_NO_WATERMARK ? &session->analyzer.last : NULL;
}

static void analyze(spi_session *session) {
    session->vitals.analyses++;
    session->vitals.analyzed_at = session->host->now;
    stop_waiting(session);
    spi_analyzer_analyze(&session->analyzer);
}

void spi_session_catch_up(spi_session *session) {
    if (session->snapshot_waits && !session->preview) {
        analyze(session);
    }
}

void spi_session_end(spi_session *session, sp_end_reason reason) {
    spi_session_catch_up(session);
    spi_regions_end_cycles(&session->analyzer, reason);
    spi_actions_cut_short(&session->analyzer);
}

static bool is_later(double time, double other) {
    return time - other > SPI_SAME_TIME;
}

void spi_session_take_snapshot(spi_session *session, const spi_snapshot *snapshot,
                               const spi_bone_map *map) {
    spi_analyzer *analyzer = &session->analyzer;
    session->vitals.snapshots++;
    session->vitals.snapshot_at = session->host->now;
    if (session->snapshot_waits && !spi_same_time(snapshot->time, analyzer->next.time)) {
        spi_session_catch_up(session);
    }
    if (spi_same_time(snapshot->time, analyzer->last.time)) {
        spi_continuity_pass_over(&analyzer->continuity);
        return;
    }
    if (session->snapshot_waits) {
        spi_continuity_pass_over(&analyzer->continuity);
    } else if (!session->preview) {
        spi_list_append(&session->host->waiting, &session->in_queue);
    }
    spi_pose_read(&analyzer->next, session->profile, snapshot, map);
    session->snapshot_waits = true;
}

static sp_status run_snapshot(spi_session *session, const spi_snapshot *snapshot,
                              spi_error *error) {
    spi_bone_map map;
    sp_status status =
        spi_snapshot_check(snapshot, session->profile, &session->watermark, &map, error);
    if (status == SP_OK) {
        spi_watermark_move(&session->watermark, snapshot->time);
        spi_session_take_snapshot(session, snapshot, &map);
    }
    return status;
}

SPI_RARE static sp_status take_boundary(spi_session *session, const spi_command *command,
                                        spi_error *error) {
    const spi_boundary_spec *boundary = &command->boundary;
    spi_region_set regions = command->regions;
    sp_status status = command->checked_for == session->profile
                           ? SP_OK
                           : spi_boundary_check(boundary, session->profile, &regions, error);
    if (status != SP_OK) {
        return status;
    }
    spi_session_catch_up(session);
    if (session->analyzer.boundaries.count == 0) {
        session->vitals.queued_at = session->host->now;
    }
    status = spi_analyzer_queue_boundary(&session->analyzer, boundary, regions, error);
    session->vitals.boundaries += status == SP_OK;
    return status;
}

void spi_session_answer_locomotion(spi_session *session, const spi_locomotion *locomotion) {
    spi_session_catch_up(session);
    sp_event event;
    event.kind = SP_EVENT_PLAY_RATE;
    event.character = session->analyzer.character;
    const spi_profile *profile = session->profile;
    float scale = spi_locomotion_scale(locomotion, session->analyzer.next.scale);
    const spi_measurement *measured =
        spi_pace_ask(&session->analyzer.feet.pace, profile, locomotion, scale);
    event.play_rate = spi_play_rate_for(&profile->locomotion, locomotion, scale, measured);

    spi_session_vitals *vitals = &session->vitals;
    if (!spi_session_rate_is_stuck(vitals)) {
        vitals->unclamped_at = session->host->now;
    }
    vitals->play_rates++;
    vitals->locomotion = *locomotion;
    vitals->play_rate = event.play_rate;

    const spi_sink *sink = &session->host->analysis.sink;
    sink->take(sink->user, &event);
}

static sp_status run_locomotion(spi_session *session, const spi_locomotion *locomotion,
                                spi_error *error) {
    sp_status status = spi_locomotion_check(locomotion, error);
    if (status == SP_OK) {
        spi_session_answer_locomotion(session, locomotion);
    }
    return status;
}

SPI_RARE static sp_status advance(spi_session *session, double time, spi_error *error) {
    if (!session->preview) {
        return spi_refuse(error, SP_BAD_COMMAND,
                          "only a preview can be advanced; open the character with preview set");
    }
    const spi_motion_settings *motion = &session->profile->motion;
    sp_status status = SP_OK;
    if (motion->disable_signals || motion->disable_region_signals) {
        status = spi_refuse(error, SP_ANALYSIS_DISABLED,
                            "a preview needs signals, so clear motion.%s in profile \"%s\"",
                            motion->disable_signals ? "disable_signals" : "disable_region_signals",
                            session->profile->name);
    } else if (!isfinite(time)) {
        status = spi_refuse(error, SP_NOT_FINITE,
                            "the time to advance to is %g; give a finite number", time);
    }
    if (status != SP_OK) {
        spi_regions_end_cycles(&session->analyzer, SP_END_RESET);
    } else if (session->snapshot_waits && !is_later(session->analyzer.next.time, time)) {
        analyze(session);
    }
    return status;
}

SPI_RARE static void reset(spi_session *session) {
    spi_session_end(session, SP_END_RESET);
    stop_waiting(session);
    spi_analyzer_forget(&session->analyzer);
    session->watermark = SPI_EMPTY_WATERMARK;
}

sp_status spi_session_run(spi_session *session, const spi_command *command, spi_error *error) {
    switch (command->kind) {
    case SPI_COMMAND_SNAPSHOT:
        return run_snapshot(session, &command->snapshot, error);
    case SPI_COMMAND_BOUNDARY:
        return take_boundary(session, command, error);
    case SPI_COMMAND_LOCOMOTION:
        return run_locomotion(session, &command->locomotion, error);
    case SPI_COMMAND_ADVANCE:
        return advance(session, command->advance_time, error);
    case SPI_COMMAND_RESET:
        reset(session);
        return SP_OK;
    default:
        assert(command->kind == SPI_COMMAND_POSE_SOURCE);
        spi_session_catch_up(session);
        session->pose_source_bound = command->pose_source_bound;
        return SP_OK;
    }
}
