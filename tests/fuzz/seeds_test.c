/* A seed that is refused would leave its fuzzer at the door. */
#include <stdlib.h>

#include "tests/fuzz/target.h"
#include "tests/support/test.h"

typedef struct trial {
    const fuzz_target *target;
    int seeds;
    int refused_halves;
} trial;

static bool accepts(const fuzz_target *target, const uint8_t *bytes, size_t size) {
    uint8_t *copy = exact_copy(bytes, size);
    bool accepted = target->run(copy, size);
    free(copy);
    return accepted;
}

static void try_seed(void *user, const uint8_t *bytes, size_t size) {
    trial *self = user;
    self->seeds++;
    ck_assert_msg(accepts(self->target, bytes, size), "%s refuses its seed %d", self->target->name,
                  self->seeds);
    for (size_t cut = size / 2; cut > 0; cut /= 2) {
        self->refused_halves += !accepts(self->target, bytes, cut);
    }
}

TEST_EACH(a_target_accepts_its_seeds_and_refuses_some_that_are_cut_short, FUZZ_TARGET_COUNT) {
    trial self = {fuzz_targets[_i]};
    self.target->make_seeds((seed_sink){try_seed, &self});
    ck_assert_int_gt(self.seeds, 0);
    ck_assert_msg(self.refused_halves > 0, "%s accepts anything", self.target->name);
}
