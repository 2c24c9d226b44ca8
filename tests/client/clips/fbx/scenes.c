#include "tests/client/clips/fbx/scenes.h"

#include <math.h>

spi_scene *read_fbx(const char *ascii, fbx_form form) {
    spi_buffer file = write_fbx(ascii, form);
    spi_error error = {""};
    spi_scene *scene = spi_fbx_read(file.bytes, file.size, &error);
    spi_buffer_free(&file);
    ck_assert_msg(scene, "form %d: %s", form, error.message);
    return scene;
}

spi_placement tip_at(const spi_scene *scene, int take, double time) {
    spi_placement placements[8];
    ck_assert_int_le(scene->node_count, (int)SPI_COUNT(placements));
    ck_assert_int_lt(take, scene->take_count);
    scene->pose(scene, take, time, placements);
    return placements[scene->node_count - 1];
}

void assert_vector(const double got[3], const double wanted[3]) {
    double miss = fabs(got[0] - wanted[0]) + fabs(got[1] - wanted[1]) + fabs(got[2] - wanted[2]);
    ck_assert_msg(miss < 1e-4, "(%g, %g, %g) is not (%g, %g, %g)", got[0], got[1], got[2],
                  wanted[0], wanted[1], wanted[2]);
}

void assert_tip(const char *ascii, int take, double time, const double wanted[3]) {
    for (fbx_form form = 0; form < FBX_FORM_COUNT; form++) {
        spi_scene *scene = read_fbx(ascii, form);
        spi_placement tip = tip_at(scene, take, time);
        assert_vector(tip.position, wanted);
        scene->close(scene);
    }
}
