#include "client/clips/clip_names.h"

#include <stdio.h>

#include "client/clips/scene.h"
#include "tests/support/test.h"

static const struct {
    const char *takes[2];
    const char *names[2];
} FILES[] = {
    {{"mixamo.com"}, {"hero@walk"}},
    {{"Take 001"}, {"hero@walk"}},
    {{"Unreal Take"}, {"hero@walk"}},
    {{"Armature|mixamo.com|Layer0"}, {"hero@walk"}},
    {{"Armature|Armature|Take 001|BaseLayer"}, {"hero@walk"}},
    {{"Armature|Run|BaseLayer"}, {"Armature|Run|BaseLayer"}},
    {{"Takedown"}, {"Takedown"}},
    {{"Take 001", "mixamo.com"}, {"Take 001", "hero@walk"}},
    {{"Take 001", "Take 002"}, {"Take 001", "Take 002"}},
    {{"Take 001", "hero@walk"}, {"Take 001", "hero@walk"}},
};

TEST_EACH(a_take_whose_name_says_nothing_gets_the_files_and_answers_to_both, SPI_COUNT(FILES)) {
    spi_clip_set file = {spi_allocate_zeroed(NULL, 2, sizeof(spi_clip)),
                         FILES[_i].takes[1] ? 2 : 1};
    for (size_t i = 0; i < file.clip_count; i++) {
        file.clips[i].name = spi_copy_text(NULL, FILES[_i].takes[i]);
    }
    ck_assert(spi_name_clips("pack.2/hero@walk.fbx", &file, NULL));
    for (size_t i = 0; i < file.clip_count; i++) {
        ck_assert_str_eq(file.clips[i].name, FILES[_i].names[i]);
        ck_assert_ptr_eq(spi_clip_file_choose(&file, FILES[_i].names[i], NULL), &file.clips[i]);
        ck_assert_ptr_eq(spi_clip_file_choose(&file, FILES[_i].takes[i], NULL), &file.clips[i]);
    }
    spi_clip_file_free(&file);
}

TEST(many_long_names_that_differ_only_at_their_ends_are_told_apart_quickly) {
    spi_clip_set file = {spi_allocate_zeroed(NULL, SPI_SCENE_MAX_TAKES, sizeof(spi_clip)),
                         SPI_SCENE_MAX_TAKES};
    char name[4096];
    for (size_t i = 0; i < file.clip_count; i++) {
        snprintf(name, sizeof name, "x%04000zu", i % (file.clip_count - 1));
        file.clips[i].name = spi_copy_text(NULL, name);
    }
    ck_assert(spi_name_clips("pack.glb", &file, NULL));
    ck_assert_str_eq(strchr(file.clips[file.clip_count - 1].name, '.'), ".4095");
    spi_clip_file_free(&file);
}
