#include "tests/bench/rival_world.h"

#include <cmath>
#include <vector>

extern "C" {
#include "core/world/world.h"
#include "proto/wire/profile.h"
}

namespace v1 = sixphase::v1;

namespace {

void fill(v1::Opened *out, const spi_profile &profile) {
    for (uint32_t i = 0; i < profile.bone_count; i++) {
        out->add_required_bones(profile.bones[i]);
    }
    for (uint32_t i = 0; i < profile.region_count; i++) {
        out->add_regions(profile.regions[i].name);
    }
    for (uint32_t i = 0; i < profile.foot_count; i++) {
        out->add_feet(profile.feet[i].name);
    }
}

void fill(v1::PhaseResponse *out, const sp_response &response) {
    out->set_region(response.region);
    out->set_stage(static_cast<v1::Stage>(response.stage));
    out->set_time(response.time);
    out->set_detected_at(response.detected_at);
    out->set_cycle(response.cycle);
    out->set_stroke(response.stroke);
    out->set_speed(response.speed);
    out->set_strength(response.strength);
    out->mutable_direction()->Add(response.direction, response.direction + 3);
    out->set_context(response.context);
    out->set_montage(response.montage);
}

void fill(v1::CycleEnd *out, const sp_cycle_end &end) {
    out->set_region(end.region);
    out->set_cycle(end.cycle);
    out->set_reason(static_cast<v1::EndReason>(end.reason));
    out->set_time(end.time);
    out->set_main_stroke(end.main_stroke);
    out->set_main_peak_time(end.main_peak_time);
    out->set_main_strength(end.main_strength);
    out->set_context(end.context);
    out->set_montage(end.montage);
}

void fill(v1::PlayRate *out, const sp_play_rate &rate) {
    out->set_rate(rate.rate);
    out->set_crouch_rate(rate.crouch_rate);
    out->set_stride_blend(rate.stride_blend);
    out->set_als_rate(rate.als_rate);
    out->set_source(static_cast<v1::RateMode>(rate.source));
    out->set_clamped(rate.clamped);
    out->set_ground_speed(rate.ground_speed);
    out->set_confidence(rate.confidence);
    if (rate.has_slide) {
        out->set_slide(rate.slide);
    }
}

void fill(v1::Footfall *out, const sp_footfall &footfall) {
    out->set_foot(footfall.foot);
    out->set_down(footfall.down);
    out->set_time(footfall.time);
    out->set_detected_at(footfall.detected_at);
    out->mutable_position()->Add(footfall.position, footfall.position + 3);
    out->set_kind(static_cast<v1::FootfallKind>(footfall.kind));
    out->set_strength(footfall.strength);
}

void fill(v1::Forecast *out, const sp_forecast &forecast) {
    out->set_region(forecast.region);
    out->set_context(forecast.context);
    out->set_peak_time(forecast.peak_time);
    out->set_strength(forecast.strength);
    out->set_spread(forecast.spread);
    out->set_stroke_start(forecast.stroke_start);
    out->set_stroke_end(forecast.stroke_end);
    out->set_strike(forecast.strike);
    out->set_montage(forecast.montage);
    out->set_withdrawn(forecast.withdrawn);
}

void fill(v1::HitWindow *out, const sp_hit_window &window) {
    out->set_region(window.region);
    out->set_context(window.context);
    out->set_montage(window.montage);
    out->set_hit(window.hit);
    out->set_open(window.open);
    out->set_time(window.time);
    out->set_strength(window.strength);
    out->mutable_position()->Add(std::begin(window.position), std::end(window.position));
    out->mutable_direction()->Add(std::begin(window.direction), std::end(window.direction));
    out->set_lap(window.lap);
    out->set_cut_short(window.cut_short);
}

void take_event(void *user, const sp_event *event) {
    v1::TickReply *reply = *static_cast<v1::TickReply **>(user);
    auto add = [event](auto *out, const auto &content) {
        out->set_character(event->character);
        fill(out, content);
    };
    switch (event->kind) {
    case SP_EVENT_RESPONSE:
        return add(reply->add_responses(), event->response);
    case SP_EVENT_CYCLE_END:
        return add(reply->add_cycle_ends(), event->cycle_end);
    case SP_EVENT_PLAY_RATE:
        return add(reply->add_play_rates(), event->play_rate);
    case SP_EVENT_FOOTFALL:
        return add(reply->add_footfalls(), event->footfall);
    case SP_EVENT_FORECAST:
        return add(reply->add_forecasts(), event->forecast);
    case SP_EVENT_HIT_WINDOW:
        return add(reply->add_hit_windows(), event->hit_window);
    default:
        return;
    }
}

void take_opened(void *user, uint64_t character, const spi_profile *profile) {
    v1::Opened *out = (*static_cast<v1::TickReply **>(user))->add_opened();
    out->set_character(character);
    fill(out, *profile);
}

/* This happens once a world and is never timed, so it borrows the C server's reader. */
bool define_profile(spi_world *world, const v1::Profile &profile) {
    std::string bytes = profile.SerializeAsString();
    spi_owned_spec owned{};
    spi_error error;
    bool defined = spi_read_profile(bytes.data(), bytes.size(), &owned, &error) == SP_OK &&
                   spi_world_define_profile(world, &owned.spec, &error) == SP_OK;
    spi_owned_spec_free(&owned);
    return defined;
}

using Names = std::vector<const char *>;

const char *const *borrow(const google::protobuf::RepeatedPtrField<std::string> &texts,
                          Names &names) {
    names.clear();
    for (const std::string &text : texts) {
        names.push_back(text.c_str());
    }
    return names.data();
}

spi_snapshot read(const v1::Snapshot &in, Names &names) {
    return {in.time(),
            borrow(in.bone_names(), names),
            names.size(),
            in.positions().data(),
            static_cast<size_t>(in.positions_size()),
            in.rotations().data(),
            static_cast<size_t>(in.rotations_size()),
            in.scales().data(),
            static_cast<size_t>(in.scales_size()),
            in.component().data(),
            static_cast<size_t>(in.component_size()),
            in.applied_rate()};
}

spi_boundary_spec read(const v1::Boundary &in, Names &names) {
    return {static_cast<spi_boundary_kind>(in.kind()),
            in.context().c_str(),
            in.montage(),
            in.play_rate(),
            borrow(in.regions(), names),
            names.size(),
            in.blend_in(),
            in.position(),
            in.loop_length(),
            in.hold_open()};
}

spi_command read(const v1::Command &in, Names &names) {
    spi_command command;
    command.character = in.character();
    switch (in.kind_case()) {
    case v1::Command::kOpen:
        command.kind = SPI_COMMAND_OPEN;
        command.open = {in.open().profile().c_str(), in.open().name().c_str(), in.open().preview()};
        break;
    case v1::Command::kSnapshot:
        command.kind = SPI_COMMAND_SNAPSHOT;
        command.snapshot = read(in.snapshot(), names);
        break;
    case v1::Command::kBoundary:
        command.kind = SPI_COMMAND_BOUNDARY;
        command.boundary = read(in.boundary(), names);
        break;
    case v1::Command::kLocomotion:
        command.kind = SPI_COMMAND_LOCOMOTION;
        command.locomotion = {in.locomotion().speed(), in.locomotion().gait(),
                              in.locomotion().crouch(), in.locomotion().scale()};
        break;
    default:
        command.kind = SPI_COMMAND_NONE;
    }
    return command;
}

} // namespace

World::World() {
    spi_world_options options{};
    options.sink = {take_event, &reply_, take_opened};
    world_ = spi_world_create(&options);
}

World::~World() {
    spi_world_destroy(world_);
}

bool World::run(const v1::Tick &tick, v1::TickReply *reply) {
    static Names names; /* there is one thread, and so it is allocated once */
    if (!world_) {
        return false;
    }
    reply_ = reply;
    reply->set_sequence(tick.sequence());
    spi_world_begin_tick(world_, 0);
    bool accepted = true;
    for (const v1::Profile &profile : tick.profiles()) {
        accepted = accepted && define_profile(world_, profile);
    }
    for (const v1::Command &message : tick.commands()) {
        spi_command command = read(message, names);
        spi_error error;
        accepted = accepted && spi_world_run(world_, &command, &error) == SP_OK;
    }
    spi_world_end_tick(world_);
    return accepted;
}
