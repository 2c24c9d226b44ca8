/* An event that the server writes in place fits its room, and protobuf-c reads back its values. */
#include <math.h>
#include <string.h>

#include "proto/wire/events.h"
#include "tests/fuzz/require.h"
#include "tests/fuzz/samples.h"
#include "tests/fuzz/target.h"

/* The input, from which each kind of event takes what it needs. */
typedef struct values {
    uint64_t character;
    uint64_t montage;
    double doubles[5];
    float floats[7];
    uint32_t counts[2];
    uint8_t choice;
    uint8_t flags;
    uint8_t name_sizes[2];
    char letters[8];
} values;

static bool same(double a, double b) {
    return (a == b && !signbit(a) == !signbit(b)) || (isnan(a) && isnan(b));
}

#define SAME(field) same(own.field, theirs->field)
#define SAME_VECTOR(field)                                                                         \
    (theirs->n_##field == 3 && same(own.field[0], theirs->field[0]) &&                             \
     same(own.field[1], theirs->field[1]) && same(own.field[2], theirs->field[2]))

static const char *spell(const values *v, int which, char *name) {
    size_t size = v->name_sizes[which];
    for (size_t i = 0; i < size; i++) {
        name[i] = v->letters[(i + (size_t)which) % sizeof v->letters];
    }
    name[size] = '\0';
    return name;
}

/* Requires that protobuf-c knows every byte. */
static tick_reply *read_back(const uint8_t *start, const uint8_t *end) {
    size_t size = (size_t)(end - start);
    tick_reply *reply = sixphase__v1__tick_reply__unpack(NULL, size, start);
    REQUIRE(reply && reply->base.n_unknown_fields == 0);
    REQUIRE(reply->n_responses + reply->n_play_rates + reply->n_footfalls + reply->n_cycle_ends +
                reply->n_forecasts ==
            1);
    return reply;
}

static void check_response(const values *v, uint8_t *room) {
    char names[2][SPI_MAX_NAME_SIZE + 1];
    const float *f = v->floats;
    sp_response own = {
        .region = spell(v, 0, names[0]),
        .stage = (sp_stage)(v->choice % (SP_STAGE_SETTLE + 1)),
        .time = v->doubles[0],
        .detected_at = v->doubles[1],
        .cycle = v->counts[0],
        .stroke = v->counts[1],
        .speed = f[0],
        .strength = f[1],
        .direction = {f[2], f[3], f[4]},
        .context = spell(v, 1, names[1]),
        .montage = v->montage,
    };
    tick_reply *reply = read_back(
        room, spi_write_event(room, &(sp_event){SP_EVENT_RESPONSE, v->character, .response = own}));
    REQUIRE(reply->n_responses == 1);
    const Sixphase__V1__PhaseResponse *theirs = reply->responses[0];
    REQUIRE(theirs->character == v->character && theirs->montage == own.montage);
    REQUIRE(strcmp(theirs->region, own.region) == 0 && strcmp(theirs->context, own.context) == 0);
    REQUIRE(SAME(stage) && SAME(time) && SAME(detected_at) && SAME(cycle) && SAME(stroke));
    REQUIRE(SAME(speed) && SAME(strength));
    REQUIRE(SAME_VECTOR(direction));
    sixphase__v1__tick_reply__free_unpacked(reply, NULL);
}

static void check_play_rate(const values *v, uint8_t *room) {
    const float *f = v->floats;
    sp_play_rate own = {
        .rate = f[0],
        .crouch_rate = f[1],
        .stride_blend = f[2],
        .als_rate = f[3],
        .source = (sp_rate_mode)(v->choice % (SP_RATE_MODE_MEASURED + 1)),
        .clamped = v->flags & 1,
        .ground_speed = f[4],
        .confidence = f[5],
        .slide = f[6],
        .has_slide = v->flags >> 1 & 1,
    };
    tick_reply *reply = read_back(
        room,
        spi_write_event(room, &(sp_event){SP_EVENT_PLAY_RATE, v->character, .play_rate = own}));
    REQUIRE(reply->n_play_rates == 1);
    const Sixphase__V1__PlayRate *theirs = reply->play_rates[0];
    REQUIRE(theirs->character == v->character && SAME(source) && SAME(clamped));
    REQUIRE(SAME(rate) && SAME(crouch_rate) && SAME(stride_blend) && SAME(als_rate));
    REQUIRE(same(theirs->ground_speed, f[4]) && same(theirs->confidence, f[5]));
    bool has_slide = theirs->measured_case == SIXPHASE__V1__PLAY_RATE__MEASURED_SLIDE;
    REQUIRE(has_slide == own.has_slide && (!has_slide || same(theirs->slide, f[6])));
    sixphase__v1__tick_reply__free_unpacked(reply, NULL);
}

static void check_footfall(const values *v, uint8_t *room) {
    char name[SPI_MAX_NAME_SIZE + 1];
    const double *d = v->doubles;
    sp_footfall own = {spell(v, 0, name), d[0], d[1], {d[2], d[3], d[4]}, v->flags & 1};
    tick_reply *reply = read_back(
        room, spi_write_event(room, &(sp_event){SP_EVENT_FOOTFALL, v->character, .footfall = own}));
    REQUIRE(reply->n_footfalls == 1);
    const Sixphase__V1__Footfall *theirs = reply->footfalls[0];
    REQUIRE(theirs->character == v->character && strcmp(theirs->foot, own.foot) == 0);
    REQUIRE(SAME(down) && SAME(time) && SAME(detected_at));
    REQUIRE(SAME_VECTOR(position));
    sixphase__v1__tick_reply__free_unpacked(reply, NULL);
}

static void check_cycle_end(const values *v, uint8_t *room) {
    char names[2][SPI_MAX_NAME_SIZE + 1];
    sp_cycle_end own = {
        .region = spell(v, 0, names[0]),
        .cycle = v->counts[0],
        .reason = (sp_end_reason)(v->choice % (SP_END_CLOSED + 1)),
        .time = v->doubles[0],
        .main_stroke = v->counts[1],
        .main_peak_time = v->doubles[1],
        .main_strength = v->floats[0],
        .context = spell(v, 1, names[1]),
        .montage = v->montage,
    };
    tick_reply *reply = read_back(
        room,
        spi_write_event(room, &(sp_event){SP_EVENT_CYCLE_END, v->character, .cycle_end = own}));
    REQUIRE(reply->n_cycle_ends == 1);
    const Sixphase__V1__CycleEnd *theirs = reply->cycle_ends[0];
    REQUIRE(theirs->character == v->character && theirs->montage == own.montage);
    REQUIRE(strcmp(theirs->region, own.region) == 0 && strcmp(theirs->context, own.context) == 0);
    REQUIRE(SAME(cycle) && SAME(reason) && SAME(time));
    REQUIRE(SAME(main_stroke) && SAME(main_peak_time) && SAME(main_strength));
    sixphase__v1__tick_reply__free_unpacked(reply, NULL);
}

static void check_forecast(const values *v, uint8_t *room) {
    char names[2][SPI_MAX_NAME_SIZE + 1];
    sp_forecast own = {
        .region = spell(v, 0, names[0]),
        .context = spell(v, 1, names[1]),
        .montage = v->montage,
        .stroke_start = v->doubles[0],
        .peak_time = v->doubles[1],
        .stroke_end = v->doubles[2],
        .strength = v->floats[0],
        .spread = v->floats[1],
        .strike = v->counts[0],
        .withdrawn = v->flags & 1,
    };
    tick_reply *reply = read_back(
        room, spi_write_event(room, &(sp_event){SP_EVENT_FORECAST, v->character, .forecast = own}));
    REQUIRE(reply->n_forecasts == 1);
    const Sixphase__V1__Forecast *theirs = reply->forecasts[0];
    REQUIRE(theirs->character == v->character && theirs->montage == own.montage);
    REQUIRE(strcmp(theirs->region, own.region) == 0 && strcmp(theirs->context, own.context) == 0);
    REQUIRE(SAME(stroke_start) && SAME(peak_time) && SAME(stroke_end));
    REQUIRE(SAME(strength) && SAME(spread) && SAME(strike) && SAME(withdrawn));
    sixphase__v1__tick_reply__free_unpacked(reply, NULL);
}

static bool run(const uint8_t *bytes, size_t size) {
    values v;
    if (size < sizeof v) {
        return false;
    }
    memcpy(&v, bytes, sizeof v);
    uint8_t room[SPI_MAX_ENCODED_EVENT];
    check_response(&v, room);
    check_play_rate(&v, room);
    check_footfall(&v, room);
    check_cycle_end(&v, room);
    check_forecast(&v, room);
    return true;
}

/* The shortest events, and the longest. */
static void make_seeds(seed_sink sink) {
    uint8_t bytes[sizeof(values)] = {0};
    sink.take(sink.user, bytes, sizeof bytes);
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (uint8_t)(UINT8_MAX - i % 61);
    }
    memset(bytes + offsetof(values, name_sizes), SPI_MAX_NAME_SIZE, 2);
    sink.take(sink.user, bytes, sizeof bytes);
}

const fuzz_target fuzz_fast_events = {"plain-events", run, make_seeds};
