#include "server/chores.h"

#include "server/ops/resources.h"

/* Memory that is freed is often needed again in the next frame, so a little of it waits. Much does
 * not, since giving it back in one piece would hold up the loop. */
enum {
    LITTLE_FREED = 512 << 10,
    MUCH_FREED = 16 << 20,
    TRIM_DELAY_MS = 500,
};

static size_t held(const spi_chores *chores) {
    return spi_services_memory(chores->services) +
           spi_rpc_server_statistics(chores->server).buffer_bytes;
}

static void trim(uv_timer_t *timer) {
    spi_chores *chores = timer->data;
    spi_return_free_pages_to_the_system();
    chores->most_held = held(chores);
}

static void watch_memory(spi_chores *chores) {
    size_t now = held(chores);
    chores->most_held = now > chores->most_held ? now : chores->most_held;
    size_t freed = chores->most_held - now;
    if (freed >= LITTLE_FREED && !uv_is_active((uv_handle_t *)&chores->trim_timer)) {
        uv_timer_start(&chores->trim_timer, trim, TRIM_DELAY_MS, 0);
    }
    if (freed >= MUCH_FREED) {
        trim(&chores->trim_timer);
    }
}

static void do_nothing(uv_idle_t *idle) {
    (void)idle;
}

static void on_turn(uv_prepare_t *prepare) {
    spi_chores *chores = prepare->data;
    if (spi_services_turn(chores->services)) {
        uv_idle_start(&chores->hurry, do_nothing);
    } else {
        uv_idle_stop(&chores->hurry);
    }
    watch_memory(chores);
}

void spi_chores_open(spi_chores *chores, uv_loop_t *loop, spi_services *services,
                     const spi_rpc_server *server) {
    *chores = (spi_chores){services, server, .each_turn.data = chores, .trim_timer.data = chores};
    uv_prepare_init(loop, &chores->each_turn);
    uv_idle_init(loop, &chores->hurry);
    uv_timer_init(loop, &chores->trim_timer);
    uv_prepare_start(&chores->each_turn, on_turn);
}

void spi_chores_close(spi_chores *chores) {
    if (chores->services) {
        chores->services = NULL;
        uv_close((uv_handle_t *)&chores->each_turn, NULL);
        uv_close((uv_handle_t *)&chores->hurry, NULL);
        uv_close((uv_handle_t *)&chores->trim_timer, NULL);
    }
}
