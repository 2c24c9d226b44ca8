#include "client/clips/fbx/layer.h"

#include <math.h>

#include "client/clips/fbx/properties.h"

void spi_fbx_read_layer_settings(const spi_fbx_record *record, spi_fbx_layer *layer) {
    spi_fbx_read_property(record, "Weight", &layer->weight.value, 1);
    layer->blend =
        (spi_fbx_blend)spi_fbx_choice(record, "BlendMode", SPI_FBX_BLEND_COUNT, (int)layer->blend);
    layer->adds_angles =
        spi_fbx_number(record, "RotationAccumulationMode", layer->adds_angles) != 0;
    layer->adds_scales = spi_fbx_number(record, "ScaleAccumulationMode", layer->adds_scales) != 0;
    layer->is_muted = spi_fbx_number(record, "Mute", layer->is_muted) != 0;
}

static double channel_at(const spi_fbx_channel *channel, double time, double absent) {
    if (channel->curve) {
        return spi_fbx_curve_at(channel->curve, time);
    }
    return isnan(channel->value) ? absent : channel->value;
}

/* A scale, taken so many times. A mirror stays one for as long as it is the greater part. */
static double power(double scale, double times) {
    return copysign(pow(fabs(scale), times), times > 0.5 ? scale : 1);
}

static void blend_turns(double below[3], const double own[3], spi_fbx_order order, bool adds,
                        double weight) {
    spi_turn from = spi_fbx_turn_of(below, order);
    spi_turn turn = spi_fbx_turn_of(own, order);
    spi_turn to = adds ? spi_turn_compose(from, turn) : turn;
    spi_fbx_angles_of(spi_fbx_slerp(from, to, weight), order, below);
}

static void apply_track(const spi_fbx_layer *layer, const spi_fbx_track *track, double time,
                        double weight, spi_fbx_transform *transform) {
    bool adds = layer->blend == SPI_FBX_ADD;
    bool multiplies = track->term == SPI_FBX_SCALING && !layer->adds_scales;
    double *below = transform->terms[track->term];
    double nothing = multiplies ? 1 : 0;
    double own[3];
    for (int i = 0; i < 3; i++) {
        own[i] = channel_at(&track->channels[i], time, adds ? nothing : below[i]);
    }
    double kept = adds ? 1 : 1 - weight;
    if (layer->blend == SPI_FBX_OVERRIDE) {
        memcpy(below, own, sizeof own);
    } else if (track->term == SPI_FBX_ROTATION && !layer->adds_angles) {
        blend_turns(below, own, spi_fbx_order_of(transform), adds, weight);
    } else {
        for (int i = 0; i < 3; i++) {
            below[i] = multiplies ? power(below[i], kept) * power(own[i], weight)
                                  : below[i] * kept + own[i] * weight;
        }
    }
}

void spi_fbx_apply_layer(const spi_fbx_layer *layer, double time, spi_fbx_transform *transforms) {
    double weight = fmin(fmax(channel_at(&layer->weight, time, 100) / 100, 0), 1);
    for (const spi_fbx_track *track = layer->tracks; track; track = track->next) {
        apply_track(layer, track, time, weight, &transforms[track->node]);
    }
}
