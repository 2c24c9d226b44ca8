#include "client/clips/scene_bones.h"

#include <stdio.h>

#include "base/memory.h"
#include "tests/support/test.h"

static const spi_node skinned[] = {
    {"Arm", -1, .has_mesh = true},
    {"Rig", -1, .is_animated = true},
    {"Arm", 1, .is_joint = true},
    {"", 2, .is_joint = true},
    {"ARM", 3, .is_joint = true},
    {"Tip", 4},
    {"Sword", 4, .has_mesh = true, .has_box = true},
};

static const spi_node rigid[] = {
    {"Rig", -1},
    {"Body", 0, .is_animated = true},
    {"Arm", 1, .has_mesh = true, .has_box = true},
    {"Arm", 1},
    {"Lamp", -1},
};

static const struct {
    const spi_node *nodes;
    int count;
    spi_scene_format format;
    const char *bones;
} casts[] = {
    {skinned, SPI_COUNT(skinned), SPI_SCENE_GLTF, "Arm unnamed_1 ARM.002 "},
    {skinned, SPI_COUNT(skinned), SPI_SCENE_FBX, "Arm001 Arm001001 ARM Tip "},
    {rigid, SPI_COUNT(rigid), SPI_SCENE_GLTF, "Body Arm Arm.002 "},
    {rigid, SPI_COUNT(rigid), SPI_SCENE_FBX, "Body Arm Arm001 "},
};

TEST_EACH(bones_have_the_names_that_stored_profiles_hold, SPI_COUNT(casts)) {
    spi_scene scene = {casts[_i].nodes, casts[_i].count};
    spi_scene_bones bones;
    ck_assert(spi_scene_bones_find(&bones, &scene, casts[_i].format, NULL));
    char list[256] = "";
    for (size_t i = 0; i < bones.clip.skeleton.bone_count; i++) {
        size_t size = strlen(list);
        snprintf(list + size, sizeof list - size, "%s ", bones.clip.skeleton.names[i]);
    }
    ck_assert_str_eq(list, casts[_i].bones);
    spi_scene_bones_free(&bones);
}
