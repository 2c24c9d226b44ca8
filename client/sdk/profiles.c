/* Defining profiles. */
#include "base/nearest.h"
#include "base/text.h"
#include "client/sdk/client.h"
#include "client/sdk/profile_input.h"
#include "core/model/same_profile.h"

spi_profile *spi_client_find_profile(sp_client *client, const char *name) {
    name = spi_text_or_empty(name);
    spi_profile *profile = spi_table_find(&client->profiles, spi_name_key(name));
    if (profile) {
        return profile;
    }
    spi_nearest nearest = {.typed = name};
    for (size_t cursor = 0; (profile = spi_table_next(&client->profiles, &cursor));) {
        spi_nearest_offer(&nearest, profile->name);
    }
    if (nearest.word) {
        spi_fail(&client->error, "no profile is named \"%.255s\"; did you mean \"%s\"?", name,
                 nearest.word);
    } else {
        spi_fail(&client->error,
                 "no profile is named \"%.255s\"; call sp_define_profile or sp_load_profile first",
                 name);
    }
    return NULL;
}

/* On success the client holds `profile` in place of any earlier one of its name, unless that says
 * the same. */
static sp_status define(sp_client *client, spi_profile *profile) {
    spi_key key = spi_name_key(profile->name);
    spi_profile *earlier = spi_table_find(&client->profiles, key);
    if (earlier && spi_same_profile(profile, earlier)) {
        return SP_OK;
    }
    if (!spi_table_reserve(&client->profiles, client->profiles.count + 1)) {
        return spi_refuse_memory(&client->error, "for another profile");
    }
    sp_status status = client->backend->define(client->backend, profile, &client->error);
    if (status == SP_OK) {
        spi_table_put(&client->profiles, key, spi_profile_hold(profile));
        spi_profile_release(earlier);
    }
    return status;
}

/* The end of both calls. `created` is NULL if making it failed with `status`, and is released. */
static sp_status finish(sp_client *client, spi_profile *created, sp_status status) {
    if (created) {
        created->serial = ++client->definitions;
        status = define(client, created);
        spi_profile_release(created);
    }
    if (status != SP_OK) {
        spi_client_share_refusal(client, NULL, 0, status);
    }
    return status;
}

sp_status sp_define_profile(sp_client *client, const sp_profile *profile) {
    sp_status usable = spi_client_check(client);
    if (usable != SP_OK) {
        return usable;
    }
    spi_profile *created = NULL;
    sp_status status =
        spi_profile_from_struct(profile, &client->allocator, &created, &client->error);
    return finish(client, created, status);
}

sp_status sp_load_profile(sp_client *client, const void *bytes, size_t size) {
    sp_status usable = spi_client_check(client);
    if (usable != SP_OK) {
        return usable;
    }
    spi_profile *created = NULL;
    sp_status status =
        spi_profile_from_bytes(bytes, size, &client->allocator, &created, &client->error);
    return finish(client, created, status);
}
