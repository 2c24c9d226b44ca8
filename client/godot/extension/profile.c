#include "client/godot/extension/profile.h"

#include "base/memory.h"

/* Fills one item of a list from its resource. */
typedef void (*item_reader)(spi_gd_profile *self, const spi_gd_variant *resource, void *item);

typedef struct list {
    void *items;
    uint32_t count;
} list;

/* Takes a block that was just allocated, or NULL if that failed. */
static void *own(spi_gd_profile *self, void *block) {
    if (block && spi_buffer_append(&self->blocks, (const void *)&block, sizeof block)) {
        return block;
    }
    spi_release(NULL, block);
    self->lacks_memory = true;
    return NULL;
}

/* NULL for an empty one, which is the SDK's word for none. */
static const char *text_at(spi_gd_profile *self, const spi_gd_variant *owner, const char *key) {
    const char *text = own(self, spi_gd_text_at(owner, key));
    return text && text[0] ? text : NULL;
}

static list list_at(spi_gd_profile *self, const spi_gd_variant *owner, const char *key,
                    size_t item_size, item_reader read) {
    spi_gd_variant array = spi_gd_at(owner, key);
    size_t slots = spi_gd_size(&array);
    list found = {own(self, spi_allocate_zeroed(NULL, slots, item_size))};
    for (size_t i = 0; found.items && i < slots; i++) {
        spi_gd_variant resource = spi_gd_item(&array, i);
        if (!spi_gd_is_null(&resource)) {
            read(self, &resource, (char *)found.items + item_size * found.count++);
        }
        spi_gd_free(&resource);
    }
    spi_gd_free(&array);
    return found;
}

static void read_point(spi_gd_profile *self, const spi_gd_variant *point, void *item) {
    spi_gd_vector offset = spi_gd_vector_at(point, "offset");
    *(sp_point *)item = (sp_point){text_at(self, point, "bone"), {offset.x, offset.y, offset.z}};
}

static void read_region(spi_gd_profile *self, const spi_gd_variant *region, void *item) {
    list points = list_at(self, region, "points", sizeof(sp_point), read_point);
    *(sp_region *)item = (sp_region){sizeof(sp_region), .name = text_at(self, region, "name"),
                                     .points = points.items, .point_count = points.count,
                                     .held_by = text_at(self, region, "held_by")};
}

static void read_foot(spi_gd_profile *self, const spi_gd_variant *foot, void *item) {
    list points = list_at(self, foot, "points", sizeof(sp_point), read_point);
    *(sp_foot *)item = (sp_foot){.size = sizeof(sp_foot),
                                 .name = text_at(self, foot, "name"),
                                 .points = points.items,
                                 .point_count = points.count,
                                 .hip = text_at(self, foot, "hip"),
                                 .knee = text_at(self, foot, "knee")};
}

static void read_hit(spi_gd_profile *self, const spi_gd_variant *hit, void *item) {
    *(sp_hit *)item = (sp_hit){.size = sizeof(sp_hit),
                               .region = text_at(self, hit, "region"),
                               .open = spi_gd_float_at(hit, "open"),
                               .close = spi_gd_float_at(hit, "close"),
                               .strength = spi_gd_float_at(hit, "strength")};
}

static void read_strike(spi_gd_profile *self, const spi_gd_variant *strike, void *item) {
    *(sp_strike *)item = (sp_strike){.size = sizeof(sp_strike),
                                     .region = text_at(self, strike, "region"),
                                     .start = spi_gd_float_at(strike, "start"),
                                     .peak = spi_gd_float_at(strike, "peak"),
                                     .end = spi_gd_float_at(strike, "end"),
                                     .strength = spi_gd_float_at(strike, "strength")};
}

static sp_pinned_action read_action(spi_gd_profile *self, const spi_gd_variant *name,
                                    const spi_gd_variant *clip) {
    list hits = list_at(self, clip, "hits", sizeof(sp_hit), read_hit);
    list strikes = list_at(self, clip, "strikes", sizeof(sp_strike), read_strike);
    return (sp_pinned_action){.size = sizeof(sp_pinned_action),
                              .context = own(self, spi_gd_to_text(name)),
                              .hits = hits.items,
                              .hit_count = hits.count,
                              .strikes = strikes.items,
                              .strike_count = strikes.count,
                              .flags = hits.count > 0 ? 0 : SP_PINNED_NO_ATTACK,
                              .confidence = spi_gd_float_at(clip, "confidence")};
}

static list read_actions(spi_gd_profile *self, const spi_gd_variant *resource) {
    spi_gd_variant clips = spi_gd_at(resource, "clips");
    spi_gd_variant names = spi_gd_invoke(&clips, "keys", NULL, 0);
    size_t slots = spi_gd_size(&names);
    sp_pinned_action *actions = own(self, spi_allocate_zeroed(NULL, slots, sizeof *actions));
    uint32_t count = 0;
    for (size_t i = 0; actions && i < slots; i++) {
        spi_gd_variant name = spi_gd_item(&names, i);
        spi_gd_variant clip = spi_gd_lookup(&clips, &name);
        if (!spi_gd_is_null(&clip)) {
            actions[count++] = read_action(self, &name, &clip);
        }
        spi_gd_free(&clip);
        spi_gd_free(&name);
    }
    spi_gd_free(&names);
    spi_gd_free(&clips);
    return (list){actions, count};
}

static sp_profile read_spec(spi_gd_profile *self, const spi_gd_variant *resource) {
    list regions = list_at(self, resource, "regions", sizeof(sp_region), read_region);
    list feet = list_at(self, resource, "feet", sizeof(sp_foot), read_foot);
    list actions = read_actions(self, resource);
    spi_gd_vector forward = spi_gd_vector_at(resource, "forward");
    return (sp_profile){.size = sizeof(sp_profile),
                        .up_axis = SP_AXIS_Y,
                        .meters_per_unit = spi_gd_float_at(resource, "meters_per_unit"),
                        .height = spi_gd_float_at(resource, "height"),
                        .forward = {forward.x, forward.y, forward.z},
                        .regions = regions.items,
                        .region_count = regions.count,
                        .feet = feet.items,
                        .foot_count = feet.count,
                        .rate_mode = SP_RATE_MODE_MEASURED,
                        .walk_speed = spi_gd_float_at(resource, "walk_speed"),
                        .run_speed = spi_gd_float_at(resource, "run_speed"),
                        .sprint_speed = spi_gd_float_at(resource, "sprint_speed"),
                        .crouch_speed = spi_gd_float_at(resource, "crouch_speed"),
                        .actions = actions.items,
                        .action_count = actions.count};
}

spi_gd_profile *spi_gd_profile_read(const spi_gd_variant *resource) {
    spi_gd_profile *self = spi_allocate_zeroed(NULL, 1, sizeof *self);
    if (!self) {
        return NULL;
    }
    self->spec = read_spec(self, resource);
    if (self->lacks_memory) {
        spi_gd_profile_free(self);
        return NULL;
    }
    return self;
}

void spi_gd_profile_free(spi_gd_profile *profile) {
    if (!profile) {
        return;
    }
    void **blocks = (void **)profile->blocks.bytes;
    for (size_t i = 0; i < profile->blocks.size / sizeof *blocks; i++) {
        spi_release(NULL, blocks[i]);
    }
    spi_buffer_free(&profile->blocks);
    spi_release(NULL, profile);
}
