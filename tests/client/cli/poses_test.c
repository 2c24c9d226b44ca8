#include <stdlib.h>
#include <unistd.h>

#include "tests/client/cli/program.h"
#include "tests/support/test.h"

static test_program program;

/* The hips go from 0 to 1 along X in a second. */
static const char gltf[] =
    "{\"asset\":{\"version\":\"2.0\"},\"skins\":[{\"joints\":[1,2]}],\"nodes\":["
    "{\"name\":\"Hips\",\"children\":[1]},{\"name\":\"Hips\",\"children\":[2,3,4,5]},{},{},"
    "{\"name\":\"=1+1\"},{\"name\":\"@a,\\\"b\\\"\\n\"}],"
    "\"buffers\":[{\"uri\":\"data:;base64,AAAAAAAAgD8AAAABAAAAAA==\"}],"
    "\"bufferViews\":[{\"buffer\":0,\"byteLength\":16}],\"accessors\":["
    "{\"bufferView\":0,\"componentType\":5126,\"type\":\"SCALAR\",\"count\":2},"
    "{\"bufferView\":0,\"byteOffset\":8,\"componentType\":5121,\"type\":\"VEC3\",\"count\":2}],"
    "\"animations\":[{\"name\":\"Rig|Step\",\"samplers\":[{\"input\":0,\"output\":1}],"
    "\"channels\":[{\"sampler\":0,\"target\":{\"node\":1,\"path\":\"translation\"}}]}]}";

static const char bvh[] = "HIERARCHY\nROOT Arm\n{\nOFFSET 0 0 0\nCHANNELS 1 Zrotation\n"
                          "End Site\n{\nOFFSET 10 0 0\n}\n}\n"
                          "MOTION\nFrames: 2\nFrame Time: 0.5\n0\n90\n";

static int poses(const char *content, const char *clip, const char *hertz) {
    char path[] = "/tmp/sixphase-poses-XXXXXX";
    int file = mkstemp(path);
    ck_assert_int_eq(write(file, content, strlen(content)), (ssize_t)strlen(content));
    close(file);
    int status = program_run(&program, ARGUMENTS("poses", path, "--hertz", hertz, clip));
    unlink(path);
    return status;
}

TEST(every_bone_and_named_node_has_a_row_in_which_its_name_stays_text) {
    ck_assert_int_eq(poses(gltf, "--clip=step", "0.5"), 0);
    ck_assert_str_eq(program.output, "time,bone,x,y,z\n"
                                     "0,Hips (node 0),0,0,0\n"
                                     "0,Hips,0,0,0\n"
                                     "0,unnamed_1,0,0,0\n"
                                     "0,'=1+1,0,0,0\n"
                                     "0,\"'@a,\"\"b\"\"?\",0,0,0\n");
}

TEST(the_times_are_exact_and_reach_the_end) {
    ck_assert_int_eq(poses(gltf, NULL, "7"), 0);
    assert_contains(program.output, "\n0.142857143,Hips,0.1428571,0,0\n");
    assert_contains(program.output, "\n1,Hips,1,0,0\n");
}

TEST(a_bvh_turns_its_joints_between_frames) {
    ck_assert_int_eq(poses(bvh, NULL, "8"), 0);
    assert_contains(program.output, "\n0.125,Arm_End,9.238");
    assert_contains(program.output, "\n0.25,Arm_End,7.071");
}

TEST(a_wrong_clip_or_a_still_model_is_refused_before_any_row) {
    ck_assert_int_eq(poses(gltf, "--clip=Jump", "30"), 1);
    assert_contains(program.errors, "the file has: Rig|Step");
    ck_assert_int_eq(poses("{\"asset\":{\"version\":\"2.0\"}}", NULL, "30"), 1);
    assert_contains(program.errors, "it has no animation");
    ck_assert_str_eq(program.output, "");
}
