/* Reading a test's FBX, and looking at its poses. */
#ifndef TESTS_CLIENT_CLIPS_FBX_SCENES_H
#define TESTS_CLIENT_CLIPS_FBX_SCENES_H

#include "client/clips/scene.h"
#include "tests/client/clips/fbx/writer.h"
#include "tests/support/test.h"

/* The file must be accepted. It is freed before this returns. */
spi_scene *read_fbx(const char *ascii, fbx_form form);

/* That of the last node. */
spi_placement tip_at(const spi_scene *scene, int take, double time);

void assert_vector(const double got[3], const double wanted[3]);

/* In every form of the file, the last node must be there. */
void assert_tip(const char *ascii, int take, double time, const double wanted[3]);

#endif
