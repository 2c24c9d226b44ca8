#include "client/sdk/profile_input.h"

#include "base/text.h"
#include "client/sdk/sized.h"
#include "proto/wire/profile.h"
#include "proto/wire/write.h"

enum {
    PROFILE_FLAGS = SP_PROFILE_DISABLE_SIGNALS | SP_PROFILE_DISABLE_REGION_SIGNALS |
                    SP_PROFILE_ONLY_DURING_ACTION | SP_PROFILE_IGNORE_STATE_TRANSITIONS |
                    SP_PROFILE_ALS_CURVES | SP_PROFILE_PLANT_FEET,
    /* Bytes. One with pinned actions has a tick to itself, less the sequence and the framing. */
    MAX_ENCODED_SIZE = SPI_MAX_TICK_SIZE - 32,
    /* In all of a profile's actions. With more, the server might have no room to decode it. */
    MAX_PINNED_STRIKES = 128 * SPI_MAX_ACTIONS,
};

/* A game's sized structs, as they are copied to this release's layout. */
typedef struct copier {
    spi_owned_spec *owned;
    sp_status status; /* after a failure, nothing more is copied */
    spi_error *error;
} copier;

/* Returns whether all is well so far. A fault that is new is placed in that item of that list. */
static bool check_item(copier *self, bool holds, const char *list, size_t index) {
    if (!holds && self->status != SP_NO_MEMORY) {
        self->status = SP_BAD_PROFILE;
        spi_error_locate(self->error, "%s[%zu]", list, index);
    }
    return holds;
}

/* Returns the copy, which is whole only if the status stays SP_OK. */
static void *copy_list(copier *self, spi_layout layout, const void *items, size_t count, int limit,
                       const char *list) {
    if (self->status != SP_OK || count == 0) {
        return NULL;
    }
    if (!spi_list_check(items, count, limit, list, self->error)) {
        self->status = SP_BAD_PROFILE;
        return NULL;
    }
    char *copy = spi_owned_spec_allocate(self->owned, count, layout.size, self->error);
    self->status = copy ? SP_OK : SP_NO_MEMORY;
    for (size_t i = 0; self->status == SP_OK && i < count; i++) {
        bool read = spi_sized_read_item(layout, items, i, copy + i * layout.size, self->error);
        check_item(self, read, list, i);
    }
    return copy;
}

static void copy_lists(copier *self, sp_profile *spec) {
    spec->regions = copy_list(self, SPI_LAYOUT(sp_region), spec->regions, spec->region_count,
                              SPI_MAX_REGIONS, "regions");
    for (size_t i = 0; self->status == SP_OK && i < spec->region_count; i++) {
        uint32_t flags = spec->regions[i].flags;
        check_item(self, spi_flags_check("flags", flags, SP_REGION_WORLD_SPACE, self->error),
                   "regions", i);
    }
    spec->feet =
        copy_list(self, SPI_LAYOUT(sp_foot), spec->feet, spec->foot_count, SPI_MAX_FEET, "feet");
    sp_pinned_action *actions = copy_list(self, SPI_LAYOUT(sp_pinned_action), spec->actions,
                                          spec->action_count, SPI_MAX_ACTIONS, "actions");
    spec->actions = actions;
    for (size_t i = 0; self->status == SP_OK && i < spec->action_count; i++) {
        actions[i].strikes = copy_list(self, SPI_LAYOUT(sp_strike), actions[i].strikes,
                                       actions[i].strike_count, SPI_MAX_ACTION_STRIKES, "strikes");
        actions[i].hits = copy_list(self, SPI_LAYOUT(sp_hit), actions[i].hits, actions[i].hit_count,
                                    SP_MAX_HITS, "hits");
        bool holds = self->status == SP_OK &&
                     spi_flags_check("flags", actions[i].flags, SP_PINNED_NO_ATTACK, self->error);
        check_item(self, holds, "actions", i);
    }
}

static sp_status check_strike_total(const sp_profile *spec, spi_error *error) {
    size_t total = 0;
    for (size_t i = 0; i < spec->action_count; i++) {
        total += spec->actions[i].strike_count;
    }
    if (total > MAX_PINNED_STRIKES) {
        return spi_refuse(error, SP_BAD_PROFILE,
                          "profile \"%.64s\": the actions have more than the limit of %d strikes "
                          "in all; pin fewer",
                          spi_text_or_empty(spec->name), MAX_PINNED_STRIKES);
    }
    return SP_OK;
}

static sp_status check_size(const spi_profile *profile, spi_error *error) {
    size_t size = spi_write_profile(&profile->spec, NULL);
    if (size > MAX_ENCODED_SIZE) {
        return spi_refuse(error, SP_BAD_PROFILE,
                          "profile \"%.64s\": it takes %zu bytes, and a tick has room for %d; pin "
                          "fewer actions, or shorten the names of its regions",
                          profile->name, size, MAX_ENCODED_SIZE);
    }
    return SP_OK;
}

/* Makes the profile if the spec was filled with a `status` of SP_OK, and frees the spec. */
static sp_status create(spi_owned_spec *owned, sp_status status, spi_profile **profile,
                        spi_error *error) {
    if (status == SP_OK && (status = check_strike_total(&owned->spec, error)) == SP_OK) {
        status = spi_profile_create(&owned->spec, owned->allocator, profile, error);
    }
    if (status == SP_OK && (status = check_size(*profile, error)) != SP_OK) {
        spi_profile_release(*profile);
        *profile = NULL;
    }
    spi_owned_spec_free(owned);
    return status;
}

sp_status spi_profile_from_struct(const sp_profile *given, const spi_allocator *allocator,
                                  spi_profile **profile, spi_error *error) {
    spi_owned_spec owned = {allocator};
    if (!spi_sized_read(SPI_LAYOUT(sp_profile), given, &owned.spec, error)) {
        return SP_BAD_PROFILE;
    }
    bool known = spi_flags_check("flags", owned.spec.flags, PROFILE_FLAGS, error);
    copier self = {&owned, known ? SP_OK : SP_BAD_PROFILE, error};
    copy_lists(&self, &owned.spec);
    if (self.status == SP_BAD_PROFILE) {
        spi_error_locate(error, "profile \"%.64s\"", spi_text_or_empty(owned.spec.name));
    }
    return create(&owned, self.status, profile, error);
}

sp_status spi_profile_from_bytes(const void *bytes, size_t size, const spi_allocator *allocator,
                                 spi_profile **profile, spi_error *error) {
    if (!spi_list_check(bytes, size, SPI_MAX_TICK_SIZE, "bytes", error)) {
        spi_error_locate(error, "the profile");
        return SP_BAD_PROFILE;
    }
    if (size == 0) {
        return spi_refuse(error, SP_BAD_PROFILE,
                          "the profile has no bytes; was its file found and read?");
    }
    spi_owned_spec owned = {allocator};
    return create(&owned, spi_read_profile(bytes, size, &owned, error), profile, error);
}

bool spi_encode_profile(spi_buffer *tick, const spi_profile *profile) {
    size_t size = spi_write_profile(&profile->spec, NULL);
    uint8_t *room = spi_buffer_reserve(tick, SPI_WIRE_MAX_FIELD + size);
    if (room) {
        uint8_t *content = spi_wire_put_length(room, SPI_TICK_PROFILES, size);
        tick->size += (size_t)(content - room) + spi_write_profile(&profile->spec, content);
    }
    return room != NULL;
}
