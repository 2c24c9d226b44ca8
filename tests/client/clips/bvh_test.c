#include "client/clips/bvh.h"

#include <stdio.h>
#include <stdlib.h>
#include <uchar.h>

#include "base/buffer.h"
#include "base/text.h"
#include "tests/client/clips/bones.h"
#include "tests/support/random.h"

#define ROOT_CHANNELS "CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation\n"
#define ARM_CHANNELS "CHANNELS 3 Zrotation Xrotation Yrotation\n"
/* 14 lines, and then 3. */
#define SKELETON(arm, arm_channels)                                                                \
    "HIERARCHY\nROOT Hips\n{\nOFFSET 0 0 0\n" ROOT_CHANNELS "JOINT " arm                           \
    "\n{\nOFFSET 2 0 0\n" arm_channels "End Site\n{\nOFFSET 1 0 0\n}\n} }\n"
#define TIMING(frames) "MOTION\nFrames: " frames "\nFrame Time: 0.025\n"
#define HEAD SKELETON("Arm", ARM_CHANNELS) TIMING("2")
#define FIRST "0 0 0 0 0 0 0 0 0\n"
#define SECOND "10 20 30 90 0 0 0 0 90"

static spi_clip read_text(const char *text) {
    spi_clip clip;
    spi_error error;
    ck_assert_msg(spi_bvh_read(text, strlen(text), &clip, NULL, &error), "%s", error.message);
    return clip;
}

static void assert_at(const spi_clip *clip, size_t frame, int bone, float x, float y, float z) {
    assert_near(distance(position_at(clip, frame, bone), (float[]){x, y, z}), 0, 1e-4);
}

static void append(spi_buffer *text, const char *part, int times) {
    for (int i = 0; i < times; i++) {
        ck_assert(spi_buffer_append(text, part, strlen(part)));
    }
}

static void assert_refused(const void *text, size_t size, const char *cause) {
    spi_clip clip;
    spi_error error;
    ck_assert(!spi_bvh_read(text, size, &clip, NULL, &error));
    assert_contains(error.message, cause);
    ck_assert_uint_eq(clip.skeleton.bone_count, 0);
}

static const char *const spellings[] = {
    HEAD FIRST SECOND "\n",
    HEAD FIRST SECOND,
    "\xef\xbb\xbf" HEAD FIRST SECOND,
    "\n\n" HEAD "\n" FIRST " \t\n" SECOND " \n\n\x1a",
    HEAD FIRST "1e1 +20.0 .3E+2 450. -0 0 0 0 90\n",
    SKELETON("Arm", ARM_CHANNELS) TIMING("0") FIRST SECOND "\n",
    SKELETON("Arm", ARM_CHANNELS) TIMING("999999999") FIRST SECOND "\n",
    SKELETON("Arm", ARM_CHANNELS) TIMING("3") FIRST SECOND "\n10 20 30 9",
    SKELETON("Arm", ARM_CHANNELS) TIMING("4") FIRST SECOND "\n10 20 30 90 0 0 0 0 -",
    SKELETON("Arm", ROOT_CHANNELS) TIMING("2") "0 0 0 0 0 0 5 0 0 0 0 0\n"
                                               "10 20 30 90 0 0 2 0 0 0 0 90\n",
    SKELETON("Arm", ROOT_CHANNELS) TIMING("2") "0 0 0 0 0 0 0 0 0 0 0 0\n"
                                               "10 20 30 90 0 0 0 0 0 0 0 90\n",
    SKELETON("Arm", "CHANNELS 2 Xscale Yrotation\n") TIMING("2") "0 0 0 0 0 0 1 0\n"
                                                                 "10 20 30 90 0 0 1 90\n",
    "hierarchy\rroot\tHips {\r\nchannels 4 zROTATION zposition yposition xposition\r"
    "joint Arm{offset\t2\t0\t0 channels 1 yrotation end site{ offset 1 0 0}}}\r"
    "motion\rframes:2\rframe time :\t.025\r0\t0\t0\t0\t0\r\n90\t30\t20\t10\t90\r",
};

TEST_EACH(every_spelling_gives_the_same_clip, SPI_COUNT(spellings)) {
    spi_clip clip = read_text(spellings[_i]);
    ck_assert_uint_eq(clip.frame_count, 2);
    ck_assert_double_eq(clip.frame_time, 0.025);
    ck_assert_int_eq(bone_named(&clip, "Arm_End"), 2);
    ck_assert_int_eq(clip.skeleton.parents[0], SPI_CLIP_NO_PARENT);
    ck_assert_int_eq(clip.skeleton.parents[2], 1);
    assert_at(&clip, 1, 1, 10, 22, 30);
    assert_at(&clip, 1, 2, 10, 22, 29);
    spi_clip_free(&clip);
}

TEST(utf16_gives_the_same_clip) {
    static const char16_t wide[] = u"\uFEFF" HEAD FIRST SECOND;
    spi_clip clip;
    ck_assert(spi_bvh_read(wide, sizeof wide - sizeof *wide, &clip, NULL, NULL));
    assert_at(&clip, 1, 2, 10, 22, 29);
    spi_clip_free(&clip);
}

TEST(rotations_apply_in_the_order_of_their_channels) {
    spi_clip zy = read_text(SKELETON("Arm", "CHANNELS 2 Zrotation Yrotation\n")
                                TIMING("1") "0 0 0 0 0 0 90 90");
    spi_clip yz = read_text(SKELETON("Arm", "CHANNELS 2 Yrotation Zrotation\n")
                                TIMING("1") "0 0 0 0 0 0 90 90");
    assert_at(&zy, 0, 2, 2, 0, -1);
    assert_at(&yz, 0, 2, 2, 1, 0);
    spi_clip_free(&zy);
    spi_clip_free(&yz);
}

static const char *const names[][2] = {
    {"Bip01 L Hand \t", "Bip01 L Hand"},
    {"rig:arm{2}", "rig:arm{2}"},
    {"左手", "左手"},
    {"épaule\x1b", "épaule?"},
    {"", "unnamed_1"},
    {"none", "unnamed_1"},
};

TEST_EACH(a_name_is_kept_or_mended, SPI_COUNT(names)) {
    char text[512];
    snprintf(text, sizeof text, SKELETON("%s", ARM_CHANNELS) TIMING("1") FIRST, names[_i][0]);
    spi_clip clip = read_text(text);
    ck_assert_str_eq(clip.skeleton.names[1], names[_i][1]);
    spi_clip_free(&clip);
}

TEST(a_long_name_keeps_its_end) {
    char text[2048];
    snprintf(text, sizeof text, SKELETON("%01000dHand", ARM_CHANNELS) TIMING("1") FIRST, 0);
    spi_clip clip = read_text(text);
    ck_assert_str_eq(clip.skeleton.names[1] + SPI_CLIP_MAX_NAME_SIZE - 5, "0Hand");
    spi_clip_free(&clip);
}

static const char *const broken[][2] = {
    {"", "line 1: the file is empty"},
    {"HIERARCHY\nROOT\xc2\xa0Hips", "line 2: expected ROOT, but found a no-break space"},
    {"glTF", "line 1: expected a BVH file"},
    {"HIERARCHY\nROOT \xe9paule", "line 2: this is not UTF-8 text"},
    {"HIERARCHY\r\nROOT a\r\n{\r\n",
     "line 3: expected OFFSET, CHANNELS, JOINT, End Site or }, but the file ends"},
    {"HIERARCHY\rROOT a\rOFFSET", "line 3: expected {, but found \"OFFSET\""},
    {"HIERARCHY\nROOT a {\nOFFSET 1,5 0 0", "line 3: \"1,5\" has a comma"},
    {"HIERARCHY\nROOT a {\nOFFSET 1 0 }", "line 3: expected one of OFFSET's three numbers"},
    {"HIERARCHY\nROOT a {\nMOTION", "line 3: joint \"a\" is still open"},
    {"HIERARCHY\nROOT a {\n} }", "line 3: expected MOTION"},
    {"HIERARCHY\nROOT a {\nJOINT b { }\nCHANNELS 0", "line 4: a joint's CHANNELS must come before"},
    {SKELETON("Arm", "CHANNELS 1 Wrotation\n"), "line 9: expected a channel"},
    {SKELETON("Arm", "CHANNELS -1\n"), "line 9: a joint has 0 to 9 channels, not -1"},
    {SKELETON("Arm", ARM_CHANNELS ARM_CHANNELS), "line 10: the joint has CHANNELS twice"},
    {SKELETON("Arm", "") "MOTION\nFrames: 1\nFrame Time: 0\n", "line 16: the frame time is 0"},
    {SKELETON("Arm", "CHANNELS 1 Xscale\n") TIMING("1") "0 0 0 0 0 0 2",
     "line 18: a joint is scaled by 2"},
    {HEAD, "line 17: no frames follow"},
    {HEAD "0 0 0\n" SECOND, "line 18: the frame has 3 numbers, but the joints have 9 channels"},
    {HEAD FIRST SECOND " 1\n", "line 19: the frame has 10 numbers"},
    {HEAD FIRST "0 0 0 0 0 0 0 0 0,5\n",
     "line 19: \"0,5\" has a comma; export with decimal points"},
    {HEAD FIRST "0 0 0 0 nan 0 0 0 0\n", "line 19: \"nan\" is not a finite number"},
    {HEAD FIRST "0 0 1e39 0 0 0 0 0 0\n", "line 19: \"1e39\" is not a finite number"},
    {HEAD FIRST "0 0 0 -1.#IND 0 0 0 0 0\n", "line 19: expected a number, but found \"-1.#IND\""},
};

TEST_EACH(a_broken_text_gets_its_line_and_cause, SPI_COUNT(broken)) {
    assert_refused(broken[_i][0], strlen(broken[_i][0]), broken[_i][1]);
}

static const struct {
    const char *joint;
    int joints;
    int frames;
    const char *cause;
} oversized[] = {
    {"JOINT a {\n", SPI_BVH_MAX_DEPTH, 1, "line 257: the joints are nested over the limit of 256"},
    {"JOINT a { }\n", SPI_CLIP_MAX_BONES, 1, "line 2049: the skeleton is over the limit of 2048"},
    {"JOINT a { }\n", SPI_CLIP_MAX_BONES - 1, 8193, "8193 frames are over the limit of 8192"},
};

TEST_EACH(what_is_over_a_limit_is_refused, SPI_COUNT(oversized)) {
    spi_buffer text = {0};
    append(&text, "HIERARCHY ROOT a { CHANNELS 1 Xposition\n", 1);
    append(&text, oversized[_i].joint, oversized[_i].joints);
    append(&text, "}\n" TIMING("1"), 1);
    append(&text, "0\n", oversized[_i].frames);
    assert_refused(text.bytes, text.size, oversized[_i].cause);
    spi_buffer_free(&text);
}

/* The root moves by `speed` a frame, and the arm turns by each of `angles` and then keeps the last.
 */
static const struct {
    int speed;
    int angles[4];
    size_t first_frame;
} openings[] = {
    {0, {0, 90, 90, 90}, 1},  {1, {0, 170, 170, 170}, 1}, {0, {0, 70, 90, 90}, 2},
    {0, {90, 90, 90, 90}, 0}, {5, {90, 90, 90, 90}, 0},   {0, {0, 30, 60, 90}, 0},
    {0, {0, 0, 90, 90}, 0},
};

TEST_EACH(only_a_start_that_the_motion_does_not_continue_is_skipped, SPI_COUNT(openings)) {
    spi_buffer text = {0};
    append(&text, SKELETON("Arm", ARM_CHANNELS) TIMING("20"), 1);
    for (int frame = 0; frame < 20; frame++) {
        char line[64];
        snprintf(line, sizeof line, "0 0 %d 0 0 0 %d 0 0\n", frame * openings[_i].speed,
                 openings[_i].angles[frame < 3 ? frame : 3]);
        append(&text, line, 1);
    }
    spi_clip clip;
    ck_assert(spi_bvh_read(text.bytes, text.size, &clip, NULL, NULL));
    ck_assert_uint_eq(clip.first_frame, openings[_i].first_frame);
    ck_assert_uint_eq(clip.frame_count, 20);
    spi_clip_free(&clip);
    spi_buffer_free(&text);
}

TEST(a_damaged_text_is_read_or_refused_with_a_line) {
    static const char whole[] = HEAD FIRST FIRST FIRST SECOND "\n" SECOND;
    test_random random = {1};
    for (size_t size = 1; size < sizeof whole; size++) {
        char *text = malloc(size); /* of the exact size, so that a read past it is caught */
        ck_assert_ptr_nonnull(text);
        memcpy(text, whole, size);
        if (size % 2) {
            text[random_below(&random, (uint32_t)size)] = (char)random_bits(&random);
        }
        spi_clip clip;
        spi_error error;
        if (spi_bvh_read(text, size, &clip, NULL, &error)) {
            ck_assert_uint_lt(clip.first_frame, clip.frame_count);
            ck_assert(spi_text_is_utf8(clip.skeleton.names[1]));
        } else {
            assert_contains(error.message, "line ");
        }
        spi_clip_free(&clip);
        free(text);
    }
}
