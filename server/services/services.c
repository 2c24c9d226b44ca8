#include "server/services/services.h"

#include <string.h>

#include "base/clock.h"
#include "server/services/analyzer.h"
#include "server/services/health.h"
#include "server/services/inspector.h"
#include "server/services/reflection.h"

/* Of a turn, for freeing the worlds that have ended. */
#define SHED_SECONDS 0.001

struct spi_services {
    const spi_allocator *allocator;
    spi_ticker ticker;
    spi_pacer pacer;
    spi_services_stats stats;
    spi_auth auth;
    spi_registry registry;
    spi_schema schema;

    spi_analyzer_service analyzer;
    spi_inspector_service inspector;
    spi_health_service health;
    spi_reflection_service reflection;
    spi_rpc_service served[4];
};

static size_t or_mib(size_t bytes, size_t mib) {
    return bytes ? bytes : mib << 20;
}

static void prepare_worlds(spi_services *services, const spi_services_options *options) {
    services->ticker = spi_ticker_make(options->allocator);
    spi_world_options world = {
        .sink = spi_ticker_sink(&services->ticker),
        .allocator = options->allocator,
        .seed = options->seed,
        .max_sessions = options->max_world_sessions,
        .max_profiles = options->max_world_profiles,
        .max_learned_actions = options->max_world_actions,
    };
    services->registry = spi_registry_make(&world, options->tag);
    services->registry.observer = options->observer;
    services->registry.sessions.limit =
        options->max_sessions ? options->max_sessions : SPI_DEFAULT_SERVER_SESSIONS;
    services->registry.memory.limit = or_mib(options->max_memory, SPI_DEFAULT_SERVER_MEMORY_MIB);
    services->registry.max_world_memory =
        or_mib(options->max_world_memory, SPI_DEFAULT_WORLD_MEMORY_MIB);
    services->auth = (spi_auth){.stats = &services->stats, .log = options->log};
}

static void prepare_methods(spi_services *services, double (*clock)(void)) {
    /* One request is handled at a time, so one arena serves them all. */
    spi_arena *arena = &services->ticker.arena;
    services->analyzer = (spi_analyzer_service){
        .registry = &services->registry,
        .clock = clock,
        .auth = &services->auth,
        .pacer = &services->pacer,
    };
    services->registry.keeper = spi_analyzer_service_keeper(&services->analyzer);
    services->pacer = (spi_pacer){&services->registry, &services->ticker, clock, &services->auth};
    spi_rota_init(&services->pacer.rota);
    services->inspector =
        (spi_inspector_service){&services->registry, arena, clock, &services->auth};
    services->health =
        (spi_health_service){&services->schema, arena, {.allocator = services->allocator}};
    services->reflection = (spi_reflection_service){&services->schema, arena};
    services->served[0] = spi_analyzer_service_methods(&services->analyzer);
    services->served[1] = spi_health_service_methods(&services->health);
    services->served[2] = spi_reflection_service_methods(&services->reflection);
    services->served[3] = spi_inspector_service_methods(&services->inspector);
}

spi_services *spi_services_create(const spi_services_options *options) {
    spi_services *services = spi_allocate_zeroed(options->allocator, 1, sizeof *services);
    if (!services) {
        return NULL;
    }
    services->allocator = options->allocator;
    prepare_worlds(services, options);
    prepare_methods(services, options->clock ? options->clock : spi_clock_seconds);
    if (!spi_schema_load(&services->schema, options->allocator)) {
        spi_services_destroy(services);
        return NULL;
    }
    return services;
}

void spi_services_destroy(spi_services *services) {
    if (!services) {
        return;
    }
    spi_tokens_free(services->auth.tokens);
    spi_table_free(&services->health.watchers);
    spi_schema_free(&services->schema);
    spi_registry_free(&services->registry);
    spi_ticker_free(&services->ticker);
    spi_release(services->allocator, services);
}

spi_rpc_options spi_services_rpc_options(const spi_services *services) {
    return (spi_rpc_options){
        .services = services->served,
        .service_count = SPI_COUNT(services->served),
        .max_message_size = SPI_MAX_TICK_SIZE,
        .allocator = services->allocator,
    };
}

void spi_services_set_tokens(spi_services *services, spi_tokens *tokens) {
    spi_tokens_free(services->auth.tokens);
    services->auth.tokens = tokens;
    spi_analyzer_service_recheck(&services->analyzer);
}

void spi_services_drain(spi_services *services) {
    if (!services->auth.draining) {
        services->auth.draining = true;
        services->ticker.draining = true;
        spi_health_service_drain(&services->health);
    }
}

bool spi_services_turn(spi_services *services) {
    bool ticks_wait = spi_pacer_turn(&services->pacer);
    if (services->registry.ended) {
        spi_slice slice = {services->pacer.clock, services->pacer.clock() + SHED_SECONDS};
        while (spi_registry_shed(&services->registry) && !spi_slice_step_ends(&slice)) {
        }
    }
    return ticks_wait || services->registry.ended;
}

size_t spi_services_memory(const spi_services *services) {
    return services->registry.memory.used;
}

spi_services_stats spi_services_get_stats(const spi_services *services) {
    spi_services_stats stats = services->stats;
    stats.worlds = services->registry.worlds.count;
    stats.sessions = services->registry.sessions.used;
    stats.watchers = services->inspector.watchers;
    stats.memory = spi_services_memory(services);
    stats.commands = services->ticker.commands;
    memcpy(stats.events, services->ticker.events, sizeof stats.events);
    memcpy(stats.refusals, services->ticker.refusals, sizeof stats.refusals);
    return stats;
}
