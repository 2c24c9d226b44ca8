#include "core/model/action_spec.h"

#include "base/text.h"
#include "core/model/name.h"
#include "core/model/profile_spec.h"

static bool check_region(const sp_profile *profile, const char *name, spi_error *error) {
    return spi_profile_spec_find_region(profile, name) >= 0 ||
           spi_fail(error, "its region is \"%.64s\"; name one of the profile's regions",
                    spi_text_or_empty(name));
}

/* `counts` has each region's strikes so far. */
static bool check_strike(const sp_strike *strike, const sp_profile *profile, int *counts,
                         spi_error *error) {
    if (!check_region(profile, strike->region, error)) {
        return false;
    }
    if (++counts[spi_profile_spec_find_region(profile, strike->region)] > SPI_MAX_STRIKES) {
        return spi_fail(error, "region %s has more than the limit of %d strikes in one action",
                        strike->region, SPI_MAX_STRIKES);
    }
    if (!spi_strike_times_hold(strike->start, strike->peak, strike->end)) {
        return spi_fail(error,
                        "its start, peak and end are %g, %g and %g; give seconds into the action, "
                        "in that order and with a peak after 0",
                        (double)strike->start, (double)strike->peak, (double)strike->end);
    }
    return spi_amount_check(strike->strength, "its strength", error);
}

static bool check_hit(const sp_hit *hit, const sp_profile *profile, spi_error *error) {
    if (!(hit->open >= 0 && hit->open < hit->close && hit->close < SPI_LONGEST_ACTION)) {
        return spi_fail(error,
                        "it opens at %g and closes at %g; give seconds into the action, and close "
                        "it after it opens",
                        (double)hit->open, (double)hit->close);
    }
    return check_region(profile, hit->region, error) &&
           spi_amount_check(hit->strength, "its strength", error);
}

static bool check_verdict(const sp_pinned_action *spec, spi_error *error) {
    if (spec->flags & SP_PINNED_NO_ATTACK && spec->hit_count > 0) {
        return spi_fail(error, "it has hits, but is marked no_attack; remove the one or the other");
    }
    return (spec->confidence >= 0 && spec->confidence <= 1) ||
           spi_fail(error, "its confidence is %g; give one from 0 to 1, or leave it out",
                    (double)spec->confidence);
}

bool spi_action_spec_check(const sp_pinned_action *spec, const sp_profile *profile,
                           spi_error *error) {
    if (!spec->context || !spec->context[0]) {
        return spi_fail(error, "it has no context; give the one that its plays start with");
    }
    bool holds = spi_name_check(spec->context, "its context", error) == SP_OK &&
                 spi_list_check(spec->hits, spec->hit_count, SP_MAX_HITS, "hits", error) &&
                 check_verdict(spec, error);
    int counts[SPI_MAX_REGIONS] = {0};
    for (size_t i = 0; holds && i < spec->strike_count; i++) {
        holds = spi_in_item(check_strike(&spec->strikes[i], profile, counts, error), "strikes", i,
                            error);
    }
    for (size_t i = 0; holds && i < spec->hit_count; i++) {
        holds = spi_in_item(check_hit(&spec->hits[i], profile, error), "hits", i, error);
    }
    return holds;
}

spi_action spi_action_from_spec(const sp_pinned_action *spec, const sp_profile *profile,
                                spi_strike *strikes, spi_hit *hits) {
    for (size_t i = 0; i < spec->strike_count; i++) {
        const sp_strike *strike = &spec->strikes[i];
        strikes[i] =
            (spi_strike){strike->start, strike->peak, strike->end, strike->strength,
                         .region = (uint8_t)spi_profile_spec_find_region(profile, strike->region)};
    }
    for (size_t i = 0; i < spec->hit_count; i++) {
        const sp_hit *hit = &spec->hits[i];
        hits[i] = (spi_hit){hit->open, hit->close, hit->strength,
                            (uint8_t)spi_profile_spec_find_region(profile, hit->region)};
    }
    spi_strikes_order(strikes, spec->strike_count);
    spi_hits_order(hits, spec->hit_count);
    return (spi_action){spec->context,
                        strikes,
                        hits,
                        spec->strike_count,
                        spec->hit_count,
                        spec->confidence,
                        spec->flags & SP_PINNED_NO_ATTACK};
}

sp_pinned_action spi_action_to_spec(const spi_action *action, const sp_profile *profile,
                                    sp_strike *strikes, sp_hit *hits) {
    for (size_t i = 0; i < action->strike_count; i++) {
        const spi_strike *strike = &action->strikes[i];
        strikes[i] = (sp_strike){sizeof(sp_strike), profile->regions[strike->region].name,
                                 strike->start,     strike->peak,
                                 strike->end,       strike->strength};
    }
    for (size_t i = 0; i < action->hit_count; i++) {
        const spi_hit *hit = &action->hits[i];
        hits[i] = (sp_hit){sizeof(sp_hit), hit->strength, profile->regions[hit->region].name,
                           hit->open, hit->close};
    }
    return (sp_pinned_action){.size = sizeof(sp_pinned_action),
                              .context = action->context,
                              .strikes = strikes,
                              .strike_count = action->strike_count,
                              .hits = hits,
                              .hit_count = action->hit_count,
                              .confidence = action->confidence,
                              .flags = action->no_attack ? SP_PINNED_NO_ATTACK : 0};
}

bool spi_lesson_from_spec(const spi_lesson_spec *spec, const sp_profile *profile,
                          spi_action_room *room, spi_lesson *lesson, spi_error *error) {
    if (!spi_action_spec_check(&spec->action, profile, error)) {
        spi_error_locate(error, "the lesson's action");
        return false;
    }
    *lesson = (spi_lesson){spi_action_from_spec(&spec->action, profile, room->strikes, room->hits),
                           spec->flags & SPI_LESSON_PROVISIONAL};
    return true;
}

spi_lesson_spec spi_lesson_to_spec(const spi_lesson *lesson, const sp_profile *profile,
                                   spi_action_spec_room *room) {
    return (spi_lesson_spec){
        profile->name, spi_action_to_spec(&lesson->action, profile, room->strikes, room->hits),
        lesson->provisional ? SPI_LESSON_PROVISIONAL : 0};
}
