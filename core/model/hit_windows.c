#include "core/model/hit_windows.h"

/* A window's opening or close. */
typedef struct edge {
    double at; /* on the playhead's way */
    double lap;
    uint32_t hit; /* its index */
    bool opens;
    bool cut_short;
} edge;

typedef struct edges {
    edge items[SP_MAX_HITS * (1 + SPI_MOST_HIT_EVENTS)];
    size_t count;
} edges;

void spi_hits_adopt(spi_window *window, spi_hit_list *learned) {
    learned->holders++;
    window->hits = (spi_hit_watch){learned->items, learned, 1, .count = (uint8_t)learned->count,
                                   .joins = true};
}

/* ---- Where a hit lies on the playhead's way -------------------------------------------------- */

static bool is_live(const spi_window *window, const spi_hit *hit) {
    float loop_length = window->head.loop_length;
    return window->striking >> hit->region & 1 && (loop_length == 0 || hit->open < loop_length);
}

/* The lap in which it last opened, or -1. */
static double last_lap(const spi_playhead *head, const spi_hit *hit, double played_to) {
    if (played_to < hit->open) {
        return -1;
    }
    return head->loop_length > 0 ? floor((played_to - hit->open) / head->loop_length) : 0;
}

static double opening(const spi_playhead *head, const spi_hit *hit, double lap) {
    return lap > 0 && head->loop_length == 0 ? INFINITY : hit->open + lap * head->loop_length;
}

/* It may stay open into the next lap, until it would open again. */
static double closing(const spi_playhead *head, const spi_hit *hit, double lap) {
    return spi_min(hit->close + lap * head->loop_length, opening(head, hit, lap + 1));
}

static double next_edge(const spi_window *window) {
    const spi_playhead *head = &window->head;
    double next = INFINITY;
    for (uint32_t i = 0; i < window->hits.count; i++) {
        const spi_hit *hit = &window->hits.items[i];
        double lap = last_lap(head, hit, window->told_to);
        if (is_live(window, hit)) {
            next = spi_min(next, window->hits.open >> i & 1 ? closing(head, hit, lap)
                                                            : opening(head, hit, lap + 1));
        }
    }
    return next;
}

bool spi_hits_remain(const spi_window *window) {
    return window->hits.count > 0 && (window->hits.joins || next_edge(window) < INFINITY);
}

/* ---- Telling --------------------------------------------------------------------------------- */

/* In order of time, and with a close before another hit's opening of the same time. */
static void insert(edges *list, edge added) {
    size_t place = list->count++;
    for (; place > 0; place--) {
        const edge *before = &list->items[place - 1];
        bool goes_first =
            added.at < before->at || (added.at == before->at && before->opens && !added.opens);
        if (!goes_first || before->hit == added.hit) {
            break;
        }
        list->items[place] = *before;
    }
    list->items[place] = added;
}

/* No window opens at `end` or after it. */
static void list_edges(const spi_window *window, uint32_t index, double end, edges *list) {
    const spi_playhead *head = &window->head;
    const spi_hit *hit = &window->hits.items[index];
    double from = window->told_to;
    double lap = last_lap(head, hit, from);
    double latest = last_lap(head, hit, head->played_to);
    bool open = window->hits.open >> index & 1;
    if (window->hits.joins && lap >= 0 && from < closing(head, hit, lap)) {
        insert(list, (edge){from, lap, index, .opens = true});
        open = true;
    }
    for (int told = 0; told <= SPI_LAPS_TOLD; told++) {
        if (open && (lap < latest || closing(head, hit, lap) <= head->played_to)) {
            insert(list, (edge){closing(head, hit, lap), lap, index});
        }
        lap = spi_max(lap + 1, latest - (SPI_LAPS_TOLD - 1));
        open = told < SPI_LAPS_TOLD && lap <= latest && opening(head, hit, lap) < end;
        if (!open) {
            break;
        }
        insert(list, (edge){opening(head, hit, lap), lap, index, .opens = true});
    }
}

static void report(spi_window *window, const edge *passed, spi_pose_step step,
                   const spi_forecaster *forecaster) {
    const spi_playhead *head = &window->head;
    const spi_hit *hit = &window->hits.items[passed->hit];
    double ago = head->rate > 0 ? spi_max(head->played_to - passed->at, 0) / head->rate : 0;
    sp_event event = {SP_EVENT_HIT_WINDOW, forecaster->character};
    event.hit_window = (sp_hit_window){
        .region = forecaster->profile->regions[hit->region].name,
        .context = spi_contexts_text(forecaster->contexts, window->context),
        .montage = window->montage,
        .time = head->time - ago,
        .strength = spi_narrow((double)hit->strength * window->hits.rate),
        .hit = passed->hit + 1,
        .lap = (uint32_t)spi_clamp(passed->lap, 0, UINT32_MAX),
        .open = passed->opens,
        .cut_short = passed->cut_short,
    };
    sp_hit_window *told = &event.hit_window;
    spi_pose_follow_region(step, forecaster->profile, hit->region, told->time, told->position,
                           told->direction);
    window->hits.open ^= (uint16_t)(1U << passed->hit);
    forecaster->sink->take(forecaster->sink->user, &event);
}

static void tell_before(spi_window *window, double end, spi_pose_step step,
                        const spi_forecaster *forecaster) {
    edges passed;
    passed.count = 0;
    /* A playhead that went back after a wild timestamp tells nothing twice. */
    if (window->head.played_to < window->told_to) {
        return;
    }
    for (uint32_t i = 0; i < window->hits.count; i++) {
        if (is_live(window, &window->hits.items[i])) {
            list_edges(window, i, end, &passed);
        }
    }
    window->told_to = window->head.played_to;
    window->hits.joins = false;
    window->hits.rate = window->head.rate > 0 ? window->head.rate : window->hits.rate;
    for (size_t i = 0; i < passed.count; i++) {
        report(window, &passed.items[i], step, forecaster);
    }
}

double spi_hits_tell(spi_window *window, spi_pose_step step, const spi_forecaster *forecaster) {
    tell_before(window, INFINITY, step, forecaster);
    return next_edge(window);
}

void spi_hits_cut(spi_window *window, spi_region_set regions, const spi_pose *pose,
                  const spi_forecaster *forecaster) {
    const spi_playhead *head = &window->head;
    for (uint32_t open = window->hits.open; open;) {
        uint32_t index = spi_pop_bit(&open);
        const spi_hit *hit = &window->hits.items[index];
        edge cut = {head->played_to, last_lap(head, hit, window->told_to), index,
                    .cut_short = true};
        if (regions >> hit->region & 1) {
            report(window, &cut, (spi_pose_step){NULL, pose}, forecaster);
        }
    }
}

/* A loop that ends just after a lap was played to the end of that lap, and began no other. After a
 * leap, the time is wild or the hits are long past. */
void spi_hits_play_out(spi_window *window, spi_pose_step step, const spi_forecaster *forecaster) {
    if (fabs(step.next->time - window->head.time) > SPI_LEAP) {
        spi_hits_cut(window, window->striking, step.last ? step.last : step.next, forecaster);
        return;
    }
    double end = spi_playhead_lap_end(&window->head, window->head.played_to);
    spi_playhead_run_to(&window->head, step.next->time);
    tell_before(window, end, step, forecaster);
    spi_hits_cut(window, window->striking, step.next, forecaster);
}
