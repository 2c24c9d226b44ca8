#include "client/cli/play/result.h"

#include "base/system/interrupt.h"
#include "client/cli/run/summary.h"
#include "client/cli/run/timeline.h"

/* Where the hit windows came from, or why there are none; or NULL. */
static const char *explain_hits(const spi_character *character, const spi_run *run) {
    const spi_clip_setup *setup = character->setup;
    const spi_schedule *schedule = character->schedule;
    const spi_action *pinned =
        spi_profile_find_action(setup->profile, setup->performance.clip->name);
    if (run->hits.size > 0) {
        bool learned = schedule->rehearsed && setup->profile->action_count == 0;
        return learned ? "The world learned these from one unseen play of the motion." : NULL;
    }
    if (pinned && pinned->no_attack) {
        return "No hit window opened: the profile marks this clip as no attack.";
    }
    if ((pinned && pinned->hit_count > 0) || schedule->rehearsed ||
        schedule->tick_count > schedule->ticks_per_play) {
        return "No hit window opened.";
    }
    return "No hit window opened, since a first play only teaches them. Add --repeat 2, or give "
           "the --profile that `sixphase calibrate` writes.";
}

void spi_print_result(spi_terminal *terminal, const spi_character *character, const spi_run *run) {
    spi_print_timeline(terminal, run);
    spi_print(terminal, "\n");
    spi_print_hits(terminal, run);
    const char *explanation = explain_hits(character, run);
    if (explanation) {
        spi_print_wrapped(terminal, 0, explanation);
    }
    spi_print(terminal, "\n");
    spi_print_foot_summary(terminal, run, character->scale);
    spi_print_rate_summary(terminal, run);
    spi_print_ground_speed(terminal, run);
    spi_print(terminal, "\n");
    spi_print_strongest(terminal, run);
    spi_print_forecast_summary(terminal, run);
    if (spi_interrupted()) {
        spi_print(terminal, "Stopped at %.1f s.\n", run->last_time);
    }
}
