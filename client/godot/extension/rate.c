#include "client/godot/extension/rate.h"

/* A gait that changes by so much in one frame has been switched, not blended. */
#define LEAST_SWITCH 0.5f
/* Seconds. An AnimationPlayer does not tell of a cross-fade that is given to play(). */
#define LONGEST_UNTOLD_FADE 0.3f

/* In a cross-fade the feet move as neither clip does, and a speed measured from them would set a
 * wrong rate for strides to come. A player's fades last longer as it is slowed. */
void spi_gd_rate_follow(spi_gd_rate *rate, spi_gd_gait gait, double seconds) {
    const spi_gd_gait *before = &rate->gait;
    float change = fabsf(gait.share - before->share) + fabsf(gait.gait - before->gait) +
                   fabsf(gait.crouch - before->crouch);
    if (change >= LEAST_SWITCH) {
        rate->fade_age = 0;
        rate->fade_length = gait.fade;
        rate->faded_speed = before->speed;
    }
    if (rate->fade_age < fmaxf(rate->fade_length, LONGEST_UNTOLD_FADE)) {
        rate->fade_age += (float)seconds * fminf(rate->value, 1);
        gait.applied_rate = 0;
    }
    rate->gait = gait;
}

void spi_gd_rate_take(spi_gd_rate *rate, const sp_play_rate *answer) {
    rate->answer = rate->gait.crouch > 0.5f ? answer->crouch_rate : answer->rate;
    rate->answered = true;
}

/* The new gait's rate would be far off for the old one, which still has most of the pose. */
static float eased_for_fade(const spi_gd_rate *rate, float wanted) {
    if (rate->fade_age >= rate->fade_length || rate->faded_speed <= 0) {
        return wanted;
    }
    float share = rate->fade_age / rate->fade_length;
    return wanted / (share + (1 - share) * rate->faded_speed / rate->gait.speed);
}

bool spi_gd_rate_settle(spi_gd_rate *rate, bool moves, float least, float most) {
    bool drives = moves && rate->answered && rate->gait.worth > 0;
    rate->value = 1;
    if (drives) {
        float wanted = eased_for_fade(rate, rate->answer / rate->gait.worth);
        rate->value = fmaxf(least, fminf(wanted, most));
    }
    return drives;
}
