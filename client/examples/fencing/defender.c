#include "defender.h"

#include <math.h>

/* A later forecast of the same strike replaces the plan, as after a hit-stop; a withdrawal drops
 * it. With several attackers or regions, a game would keep plans for each. */
static void plan_from_forecast(defender *self, const sp_forecast *forecast) {
    struct plan *plan = &self->plans[(forecast->strike - 1) % MAX_STRIKES];
    if (!forecast->withdrawn) {
        /* Aims the middle of the hold at the peak, which leaves room for error on both sides. */
        double last_chance = forecast->peak_time - GUARD_RISE;
        *plan = (struct plan){true, forecast->montage, last_chance - GUARD_HOLD / 2, last_chance};
    } else if (plan->montage == forecast->montage) {
        plan->stands = false;
    }
}

/* A response says what has happened, and not when the blow will land: the wait is a guess. */
static void plan_from_response(defender *self, const sp_response *response) {
    if (response->stage == self->reflex.stage && response->stroke == self->reflex.stroke) {
        double begin_at = response->detected_at + self->reflex.wait;
        self->plans[0] = (struct plan){true, response->montage, begin_at, INFINITY};
    }
}

void defender_hear(defender *self, const sp_event *event) {
    if (event->kind == SP_EVENT_FORECAST && !self->reflex.stage) {
        plan_from_forecast(self, &event->forecast);
    } else if (event->kind == SP_EVENT_RESPONSE) {
        plan_from_response(self, &event->response);
    }
}

bool defender_step(defender *self, double now) {
    bool wanted = false;
    for (struct plan *plan = self->plans; plan < self->plans + MAX_STRIKES; plan++) {
        if (plan->stands && now >= plan->begin_at) {
            plan->stands = false;
            wanted |= now <= plan->useless_after;
        }
    }
    if (!wanted || now < self->ready_at) {
        return false;
    }
    self->guard_up_at = now + GUARD_RISE;
    self->ready_at = self->guard_up_at + GUARD_HOLD + GUARD_DROP;
    return true;
}

bool defender_is_guarding(const defender *self, double now) {
    const double rounding = 1e-9; /* the hold's first and last frames both count */
    double held = now - self->guard_up_at;
    return self->ready_at > 0 && held > -rounding && held < GUARD_HOLD + rounding;
}
