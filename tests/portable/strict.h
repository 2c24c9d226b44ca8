/* Put before each of our sources by ./dev compilers, so that Clang takes the paths that MSVC would,
 * and refuses what MSVC lacks. The system's headers come first, since they may use all of it. */
#ifndef TESTS_PORTABLE_STRICT_H
#define TESTS_PORTABLE_STRICT_H

#include <assert.h>
#include <ctype.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <threads.h>

/* As client/clips/motion/geometry.h includes it. */
#pragma STDC FP_CONTRACT OFF
#include <cglm/struct/quat.h>
#include <cglm/struct/vec3.h>
#pragma STDC FP_CONTRACT ON

#if defined(__x86_64__)
#include <emmintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

#define _MSC_VER 1930 /* NOLINT(*-reserved-identifier,cert-dcl*) */

#endif
