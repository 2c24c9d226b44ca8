/* One character: which snapshot is analyzed when, and what each command means for it. */
#ifndef SPI_WORLD_SESSION_H
#define SPI_WORLD_SESSION_H

#include "base/list.h"
#include "core/analysis/analyzer.h"
#include "core/world/command.h"
#include "core/world/vitals.h"

/* What the sessions of one world share. */
typedef struct spi_session_host {
    spi_analysis_host analysis;
    spi_list waiting; /* whose snapshots wait for the tick's end, in order of arrival */
    const spi_allocator *allocator;
    double now; /* on the server's clock; only vitals read it */
} spi_session_host;

/* A profile as one world has it. */
typedef struct spi_definition {
    spi_gaits gaits;      /* that its characters have measured, for the next that is opened */
    spi_profile *profile; /* held */
    uint32_t holders;
} spi_definition;

typedef struct spi_session {
    spi_session_host *host;
    spi_definition *definition;
    spi_profile *profile;
    const char *name;
    spi_link in_turn;  /* in its world's table */
    spi_link in_queue; /* while a snapshot waits, unless it is a preview */
    spi_watermark watermark;
    uint32_t size; /* bytes of its one allocation */
    bool preview;
    bool snapshot_waits;
    bool pose_source_bound;
    spi_session_vitals vitals;
    spi_analyzer analyzer;
} spi_session;

/* What was learned for it goes with its last holder. Does nothing for NULL. */
void spi_definition_release(spi_definition *definition, spi_session_host *host);

/* One allocation holds all of a session. It holds the definition. NULL when memory runs out. */
spi_session *spi_session_create(spi_session_host *host, spi_definition *definition,
                                uint64_t character, const spi_open *open);

/* Reports nothing. Does nothing for NULL. */
void spi_session_destroy(spi_session *session);

/* The last pose that was accepted since it was opened or reset, or NULL. */
const spi_pose *spi_session_pose(const spi_session *session);

/* Runs a command that is the session's own business: not its opening, closing or a note. */
sp_status spi_session_run(spi_session *session, const spi_command *command, spi_error *error);

/* What that does with a snapshot or a locomotion once it has passed its check. Whoever checks a
 * snapshot keeps the watermark. */
void spi_session_take_snapshot(spi_session *session, const spi_snapshot *snapshot,
                               const spi_bone_map *map);
void spi_session_answer_locomotion(spi_session *session, const spi_locomotion *locomotion);

/* A game's own work pushes a session out of the cache in every frame. This fetches a humanoid's
 * back: one line of each pair, whose other the processor adds. */
SPI_SPECIALIZED void spi_session_prefetch(const spi_session *session) {
    SPI_UNROLLED
    for (uintptr_t offset = 128; offset < 3584; offset += 128) {
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): it may lie past the session's end */
        SPI_PREFETCH((const void *)((uintptr_t)session + offset));
    }
}

/* Analyzes the snapshot that waits, if there is one, unless the session is a preview. */
void spi_session_catch_up(spi_session *session);

/* Catches up, then ends every cycle and every action. */
void spi_session_end(spi_session *session, sp_end_reason reason);

#endif
