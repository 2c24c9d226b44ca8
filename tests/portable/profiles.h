/* Profiles for the body, which between them use every setting that bears on a number. */
#ifndef TESTS_PORTABLE_PROFILES_H
#define TESTS_PORTABLE_PROFILES_H

#include "core/model/profile_spec.h"

enum {
    PROFILE_COUNT = 6
};

/* Each has the regions "left_arm" and "right_arm". */
extern const sp_profile *const profile_specs[PROFILE_COUNT];

#endif
