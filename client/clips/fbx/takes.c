#include "client/clips/fbx/takes.h"

#include <math.h>

#include "client/clips/fbx/keys.h"
#include "client/clips/fbx/properties.h"
#include "client/clips/fbx/span.h"

static const char *const axis_names[] = {"d|X", "d|Y", "d|Z"};
static const char *const weight_names[] = {"d|Weight"};

typedef struct binder {
    spi_fbx_reader *reader;
    spi_fbx_tree *tree;
    spi_fbx_layer default_layer;
    const spi_fbx_layer *(*last_mover)[SPI_FBX_TERM_COUNT]; /* of each term of each node */
    size_t work; /* objects can be shared, so a small file could mean very many tracks */
} binder;

static bool spend(binder *self, size_t work) {
    self->work += work;
    return self->work <= SPI_FBX_MAX_BINDINGS ||
           spi_fail(self->reader->error,
                    "the FBX is over the limit of %d connections in its takes; split the file",
                    SPI_FBX_MAX_BINDINGS);
}

static bool read_channel(spi_fbx_reader *reader, const spi_fbx_object *curve_node, const char *name,
                         spi_fbx_channel *channel) {
    *channel = (spi_fbx_channel){.value = spi_fbx_number(curve_node->record, name, NAN)};
    for (const spi_fbx_link *link = curve_node->parts; link && !channel->curve; link = link->next) {
        if (link->other->kind != SPI_FBX_CURVE || !spi_fbx_is(link->property, name)) {
            continue;
        }
        const spi_fbx_curve *curve = spi_fbx_read_curve(reader, link->other);
        if (!curve) {
            return false;
        }
        channel->curve = curve->key_count > 0 ? curve : NULL;
    }
    return true;
}

/* Returns NULL on failure. There is always room for three, whoever asks first. */
static const spi_fbx_channel *channels_of(spi_fbx_reader *reader, spi_fbx_object *curve_node,
                                          const char *const *names, size_t count) {
    if (curve_node->made) {
        return curve_node->made;
    }
    spi_fbx_channel *channels = spi_fbx_keep(reader, SPI_COUNT(axis_names), sizeof *channels);
    for (size_t i = 0; channels && i < count; i++) {
        if (!read_channel(reader, curve_node, names[i], &channels[i])) {
            return NULL;
        }
    }
    return curve_node->made = channels;
}

/* Adds a track for each term that the curve node is connected to, unless the layer has one. */
static bool add_tracks(binder *self, spi_fbx_object *curve_node, spi_fbx_layer *layer) {
    for (const spi_fbx_link *link = curve_node->owners; link; link = link->next) {
        spi_node *node = link->other->kind == SPI_FBX_MODEL ? link->other->made : NULL;
        spi_fbx_term term = spi_fbx_term_named(link->property);
        if (!spend(self, 1)) {
            return false;
        }
        int index = node ? (int)(node - self->tree->nodes) : 0;
        if (!node || term == SPI_FBX_TERM_COUNT || self->last_mover[index][term] == layer) {
            continue;
        }
        self->last_mover[index][term] = layer;
        const spi_fbx_channel *xyz =
            channels_of(self->reader, curve_node, axis_names, SPI_COUNT(axis_names));
        spi_fbx_track *track = xyz ? spi_fbx_keep(self->reader, 1, sizeof *track) : NULL;
        if (!track) {
            return false;
        }
        *track = (spi_fbx_track){index, term, xyz, layer->tracks};
        layer->tracks = track;
        layer->track_count++;
        node->is_animated |= xyz[0].curve || xyz[1].curve || xyz[2].curve;
    }
    return true;
}

static bool animate_weight(binder *self, spi_fbx_object *curve_node, spi_fbx_layer *layer) {
    const spi_fbx_channel *weight =
        channels_of(self->reader, curve_node, weight_names, SPI_COUNT(weight_names));
    if (weight) {
        layer->weight.curve = weight->curve;
    }
    return weight != NULL;
}

/* Returns NULL on failure. */
static const spi_fbx_layer *layer_of(binder *self, spi_fbx_object *object) {
    if (object->made) {
        return object->made;
    }
    spi_fbx_layer *layer = spi_fbx_borrow(self->reader, 1, sizeof *layer);
    if (!layer) {
        return NULL;
    }
    *layer = self->default_layer;
    spi_fbx_read_layer_settings(object->record, layer);
    for (const spi_fbx_link *link = object->parts; link && !layer->is_muted; link = link->next) {
        if (link->other->kind != SPI_FBX_CURVE_NODE) {
            continue;
        }
        if (spi_fbx_is(link->property, "Weight") ? !animate_weight(self, link->other, layer)
                                                 : !add_tracks(self, link->other, layer)) {
            return NULL;
        }
    }
    return object->made = layer;
}

static bool read_stack(binder *self, const spi_fbx_object *object, spi_fbx_stack *stack) {
    size_t room = 0;
    for (const spi_fbx_link *link = object->parts; link; link = link->next) {
        room += link->other->kind == SPI_FBX_LAYER;
    }
    if (room > SPI_FBX_MAX_LAYERS) {
        return spi_fail(self->reader->error,
                        "a take in the FBX is over the limit of %d layers; merge or bake them",
                        SPI_FBX_MAX_LAYERS);
    }
    *stack = (spi_fbx_stack){.layers = spi_fbx_keep(self->reader, room, sizeof *stack->layers)};
    for (const spi_fbx_link *link = object->parts; stack->layers && link; link = link->next) {
        if (link->other->kind != SPI_FBX_LAYER) {
            continue;
        }
        const spi_fbx_layer *layer = layer_of(self, link->other);
        if (!layer || !spend(self, layer->track_count)) {
            return false;
        }
        stack->layers[stack->layer_count++] = *layer;
        /* Exporters call the base additive, but it takes the place of the rest pose. */
        stack->layers[0].blend = SPI_FBX_OVERRIDE;
    }
    return stack->layers != NULL;
}

bool spi_fbx_read_takes(spi_fbx_reader *reader, spi_fbx_tree *tree, spi_fbx_takes *takes) {
    size_t count = spi_fbx_count(&reader->objects, SPI_FBX_STACK);
    if (count > SPI_SCENE_MAX_TAKES) {
        return spi_fail(reader->error, "the FBX is over the limit of %d takes; split the file",
                        SPI_SCENE_MAX_TAKES);
    }
    *takes = (spi_fbx_takes){.takes = spi_fbx_keep(reader, count, sizeof *takes->takes),
                             .stacks = spi_fbx_keep(reader, count, sizeof *takes->stacks)};
    binder self = {
        .reader = reader,
        .tree = tree,
        .default_layer.weight.value = 100,
        .last_mover = spi_fbx_borrow(reader, (size_t)tree->count, sizeof *self.last_mover),
    };
    if (!takes->takes || !takes->stacks || !self.last_mover) {
        return false;
    }
    spi_fbx_read_layer_settings(spi_fbx_template(&reader->document, "AnimationLayer"),
                                &self.default_layer);
    spi_fbx_range default_range = spi_fbx_default_range(reader);
    for (const spi_fbx_object *object = reader->objects.first[SPI_FBX_STACK]; object;
         object = object->next) {
        spi_fbx_stack *stack = &takes->stacks[takes->count];
        spi_take *take = &takes->takes[takes->count];
        if (!read_stack(&self, object, stack)) {
            return false;
        }
        spi_fbx_keyed keyed = spi_fbx_survey_keys(stack);
        if (!keyed.richest) {
            continue;
        }
        spi_fbx_range declared = spi_fbx_declared_range(reader, object, default_range);
        take->name = spi_fbx_keep_text(reader, spi_fbx_name(object));
        if (!take->name || !spi_fbx_time_take(reader, declared, keyed, take, &stack->origin)) {
            return false;
        }
        for (size_t i = 1; i < stack->layer_count; i++) {
            take->blend_count += stack->layers[i].track_count;
        }
        takes->count++;
    }
    return true;
}
