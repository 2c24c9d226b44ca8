/* The core behind generated C++ messages. It knows the commands that the benchmark sends. */
#ifndef TESTS_BENCH_RIVAL_WORLD_H
#define TESTS_BENCH_RIVAL_WORLD_H

#include "sixphase/v1/analyzer.pb.h"

struct spi_world;

class World {
  public:
    World();
    ~World();
    World(const World &) = delete;
    World &operator=(const World &) = delete;

    /* Returns false if anything in the tick is refused, which nothing of the benchmark's is. */
    bool run(const sixphase::v1::Tick &tick, sixphase::v1::TickReply *reply);

  private:
    spi_world *world_;
    sixphase::v1::TickReply *reply_ = nullptr; /* of the tick that is running */
};

#endif
