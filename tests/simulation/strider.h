/* A character with planted feet, which walks a little faster than its animation was made for. */
#ifndef TESTS_SIMULATION_STRIDER_H
#define TESTS_SIMULATION_STRIDER_H

#include "sixphase.h"

#define STRIDER_PROFILE "strider"

sp_status strider_define(sp_client *client);
sp_status strider_pose(sp_client *client, uint64_t character, double time);

#endif
