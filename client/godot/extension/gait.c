#include "client/godot/extension/gait.h"

#include "base/memory.h"

/* Below this share, a gait is too faint for its feet to tell a speed. */
#define LEAST_MEASURED_SHARE 0.9f

spi_gd_speeds spi_gd_speeds_complete(sp_profile *profile) {
    static const float USUAL[] = {1.5f, 3.5f, 6, 1.5f}; /* for a person of 1.8 m */
    float *speeds[] = {&profile->walk_speed, &profile->run_speed, &profile->sprint_speed,
                       &profile->crouch_speed};
    float factor = profile->height / 1.8f;
    for (size_t i = SPI_COUNT(speeds); i-- > 0;) {
        factor = *speeds[i] > 0 ? *speeds[i] / USUAL[i] : factor;
    }
    for (size_t i = 0; i < SPI_COUNT(speeds); i++) {
        *speeds[i] = *speeds[i] > 0 ? *speeds[i] : USUAL[i] * factor;
    }
    return (spi_gd_speeds){*speeds[0], *speeds[1], *speeds[2], *speeds[3]};
}

static float mix(float from, float to, float share) {
    return share <= 0 ? from : from + (to - from) * (share < 1 ? share : 1);
}

spi_gd_gait spi_gd_gait_of(const spi_gd_mixer *mixer, const spi_gd_speeds *speeds, double seconds) {
    spi_gd_gait sum = {0};
    for (const spi_gd_playhead *head = mixer->heads; head < mixer->heads + mixer->head_count;
         head++) {
        if (head->clip && head->clip->ground_speed > 0) {
            float speed = head->legs * head->clip->ground_speed;
            sum.share += head->legs;
            sum.gait += head->legs * head->clip->gait;
            sum.crouch += head->legs * head->clip->crouch;
            sum.applied_rate += speed * (float)(head->step / seconds);
            sum.worth += speed * fabsf(head->pace);
            sum.fade = head->legs > 0 ? fmaxf(sum.fade, head->fade) : sum.fade;
        }
    }
    if (sum.share <= 0) {
        return (spi_gd_gait){.gait = 1};
    }
    float gait = sum.gait / sum.share;
    float crouch = sum.crouch / sum.share;
    float standing = mix(mix(speeds->walk, speeds->run, gait - 1), speeds->sprint, gait - 2);
    float authored = mix(standing, speeds->crouch, crouch);
    /* A mixer that the game advances may skip frames, in which its feet seem to stand still. */
    bool measured = sum.share >= LEAST_MEASURED_SHARE && !mixer->manual;
    return (spi_gd_gait){sum.share,
                         gait,
                         crouch,
                         measured ? sum.applied_rate / authored : 0,
                         sum.worth / authored,
                         sum.worth,
                         sum.fade};
}
