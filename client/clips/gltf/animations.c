/* Makes a take of each of a glTF's animations that moves a node. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "client/clips/gltf/gltf.h"

static const char *const PROPERTIES[SPI_GLTF_PROPERTY_COUNT] = {"translation", "rotation", "scale"};
static const char *const INTERPOLATIONS[] = {"LINEAR", "STEP", "CUBICSPLINE"};

/* What a channel moves, by the file's index. Morph weights and materials have no property. */
typedef struct target {
    size_t node;
    size_t property;
} target;

/* `count` if it is not among them. */
static size_t find_word(const char *word, const char *const *words, size_t count) {
    size_t i = 0;
    while (i < count && strcmp(words[i], word) != 0) {
        i++;
    }
    return i;
}

static size_t property_named(const char *name) {
    return find_word(name, PROPERTIES, SPI_GLTF_PROPERTY_COUNT);
}

/* KHR_animation_pointer names a target as in "/nodes/3/rotation". */
static target pointed_at(const char *pointer) {
    static const char nodes[] = "/nodes/";
    if (strncmp(pointer, nodes, strlen(nodes)) != 0) {
        return (target){.property = SPI_GLTF_PROPERTY_COUNT};
    }
    char *end = NULL;
    size_t node = strtoul(pointer + strlen(nodes), &end, 10);
    return (target){node, property_named(*end == '/' ? end + 1 : "")};
}

static bool read_target(const spi_gltf_document *document, const json_t *channel, target *aim,
                        spi_error *error) {
    const json_t *source = json_object_get(channel, "target");
    const json_t *pointer =
        json_object_get(json_object_get(source, "extensions"), "KHR_animation_pointer");
    if (pointer) {
        *aim = pointed_at(spi_gltf_text(pointer, "pointer"));
        return true;
    }
    aim->node = spi_gltf_size(source, "node", SPI_GLTF_INVALID);
    aim->property =
        property_named(json_object_get(source, "node") ? spi_gltf_text(source, "path") : "");
    return spi_gltf_check_extensions(document, channel, error) &&
           spi_gltf_check_extensions(document, source, error);
}

static bool read_curve(spi_gltf *gltf, spi_gltf_buffers *buffers, const json_t *sampler,
                       spi_gltf_channel *channel, spi_error *error) {
    const char *word = spi_gltf_text(sampler, "interpolation");
    size_t way = *word ? find_word(word, INTERPOLATIONS, SPI_COUNT(INTERPOLATIONS)) : 0;
    if (!spi_gltf_check_extensions(buffers->document, sampler, error)) {
        return false;
    }
    if (way == SPI_COUNT(INTERPOLATIONS)) {
        return spi_fail(error, "glTF 2 has no interpolation \"%.32s\"; export it with linear keys",
                        word);
    }
    size_t input = spi_gltf_size(sampler, "input", SPI_GLTF_INVALID);
    size_t output = spi_gltf_size(sampler, "output", SPI_GLTF_INVALID);
    const spi_gltf_array *times = spi_gltf_decode(&gltf->arrays, buffers, input, error);
    const spi_gltf_array *values =
        times ? spi_gltf_decode(&gltf->arrays, buffers, output, error) : NULL;
    if (!values) {
        return false;
    }
    if (times->width != 1 || !times->ascends) {
        return spi_fail(
            error, "the times of its keys are out of order or not finite; export the file again");
    }
    if (values->width != (channel->property == SPI_GLTF_ROTATION ? 4 : 3) ||
        values->count < times->count * (way == SPI_GLTF_CUBIC ? 3 : 1)) {
        return spi_fail(error, "it lacks a %s for each of its times; export the file again",
                        PROPERTIES[channel->property]);
    }
    channel->curve = (spi_gltf_curve){times, values, (spi_gltf_interpolation)way};
    return true;
}

static bool add_channel(spi_gltf *gltf, spi_gltf_buffers *buffers, const json_t *source,
                        size_t index, spi_gltf_animation *animation, spi_error *error) {
    const json_t *listed = json_array_get(json_object_get(source, "channels"), index);
    target aim;
    if (!read_target(buffers->document, listed, &aim, error)) {
        return false;
    }
    if (aim.property == SPI_GLTF_PROPERTY_COUNT) {
        return true;
    }
    if (aim.node >= (size_t)gltf->node_count) {
        return spi_fail(error, "its node is not there; export the file again");
    }
    spi_gltf_channel *channel = &animation->channels[animation->channel_count++];
    *channel = (spi_gltf_channel){gltf->places[aim.node], index, (spi_gltf_property)aim.property};
    gltf->nodes[channel->node].is_animated = true;
    const json_t *sampler = spi_gltf_follow(json_object_get(source, "samplers"), listed, "sampler");
    return read_curve(gltf, buffers, sampler, channel, error);
}

static int target_rank(const spi_gltf_channel *channel) {
    return channel->node * SPI_GLTF_PROPERTY_COUNT + (int)channel->property;
}

static int by_target(const void *left, const void *right) {
    const spi_gltf_channel *a = left;
    const spi_gltf_channel *b = right;
    int order = target_rank(a) - target_rank(b);
    return order ? order : (a->index > b->index) - (a->index < b->index);
}

/* Of several channels with one target, which the format forbids, the last counts. */
static void sort_channels(spi_gltf_animation *animation) {
    spi_gltf_channel *channels = animation->channels;
    qsort(channels, animation->channel_count, sizeof *channels, by_target);
    size_t kept = 0;
    for (size_t i = 0; i < animation->channel_count; i++) {
        kept -= kept > 0 && target_rank(&channels[kept - 1]) == target_rank(&channels[i]);
        channels[kept++] = channels[i];
    }
    animation->channel_count = kept;
}

/* A curve of one key has no say, since it holds at all times. The densest gives the key times. */
static void time_take(const spi_gltf_animation *animation, spi_take *take) {
    double first = INFINITY;
    for (size_t i = 0; i < animation->channel_count; i++) {
        const spi_gltf_array *times = animation->channels[i].curve.times;
        if (times->count == 1) {
            continue;
        }
        first = fmin(first, times->numbers[0]);
        take->last = fmax(take->last, times->numbers[times->count - 1]);
        if (times->count > take->key_time_count) {
            take->key_times = times->numbers;
            take->key_time_count = times->count;
        }
    }
    take->first = fmin(fmax(first, 0), take->last);
}

static bool add_take(spi_gltf *gltf, spi_gltf_buffers *buffers, size_t index, spi_error *error) {
    const json_t *source = json_array_get(spi_gltf_list(buffers->document, "animations"), index);
    size_t count = json_array_size(json_object_get(source, "channels"));
    spi_take take = {.name = spi_gltf_keep_name(gltf, source)};
    spi_gltf_animation animation = {spi_allocate_zeroed(NULL, count, sizeof(spi_gltf_channel))};
    if (!take.name || !animation.channels) {
        spi_release(NULL, animation.channels);
        return spi_fail(error, "there is no memory for the animations");
    }
    bool read = spi_gltf_check_extensions(buffers->document, source, error);
    for (size_t i = 0; read && i < count; i++) {
        read = add_channel(gltf, buffers, source, i, &animation, error);
        if (!read) {
            spi_error_locate(error, "animations[%zu].channels[%zu]", index, i);
        }
    }
    if (!read || animation.channel_count == 0) {
        spi_release(NULL, animation.channels);
        return read;
    }
    sort_channels(&animation);
    time_take(&animation, &take);
    gltf->animations[gltf->scene.take_count] = animation;
    gltf->takes[gltf->scene.take_count++] = take;
    return true;
}

bool spi_gltf_read_animations(spi_gltf *gltf, spi_gltf_buffers *buffers, spi_error *error) {
    size_t count = json_array_size(spi_gltf_list(buffers->document, "animations"));
    if (count > SPI_SCENE_MAX_TAKES) {
        return spi_fail(error, "it is over the limit of %d clips; split the file",
                        SPI_SCENE_MAX_TAKES);
    }
    gltf->takes = spi_allocate_zeroed(NULL, count, sizeof *gltf->takes);
    gltf->animations = spi_allocate_zeroed(NULL, count, sizeof *gltf->animations);
    if (!gltf->takes || !gltf->animations) {
        return spi_fail(error, "there is no memory for the animations");
    }
    for (size_t i = 0; i < count; i++) {
        if (!add_take(gltf, buffers, i, error)) {
            return false;
        }
    }
    return true;
}
