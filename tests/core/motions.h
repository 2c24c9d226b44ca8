/* Made-up motions along one axis, in centimetres, whose right answers are known. */
#ifndef TESTS_CORE_MOTIONS_H
#define TESTS_CORE_MOTIONS_H

#define HEIGHT 180.0

/* Stages as game_story spells them. */
#define REACH "OAPBS"
#define PUNCH "OAPBRAPBRAPBS"

typedef double motion(double t);

/* Minimum jerk: the speed peaks half way, at 1.875 distance / duration. */
double glide(double t, double start, double duration, double distance);

double still(double t);
double reach(double t); /* 90 cm from 0.5 to 0.9 s */
double punch(double t); /* peaks at 0.7, 1.025 and 1.4 s; turns at 0.9 and 1.15 s */
double swing(double t); /* 40 cm each way, once a second, for ever */

#endif
