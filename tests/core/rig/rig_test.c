#include "core/model/rig/rig.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "tests/support/random.h"
#include "tests/support/test.h"

enum {
    MAX_NAMES = 96,
    NAME_SIZE = 64
};

typedef struct skeleton {
    char text[MAX_NAMES][NAME_SIZE];
    const char *names[MAX_NAMES];
    size_t count;
} skeleton;

/* In a list, commas part the names, and '#' stands for the side. */
typedef struct convention {
    const char *left;
    const char *right;
    const char *bones;
    const char *parts; /* hips, torso, head, hand, foot and toe; "-" if absent */
} convention;

static const convention conventions[] = {
    /* Unreal */
    {"l", "r",
     "root,ik_foot_root,ik_foot_#,ik_hand_gun,ik_hand_#,VB "
     "hand_#,pelvis,spine_01,spine_05,spine_03,"
     "spine_04_latissimus_#,neck_01,head,upperarm_#,lowerarm_#,lowerarm_twist_01_#,wrist_inner_#,"
     "hand_#,index_metacarpal_#,calf_#,ankle_bck_#,foot_#,bigtoe_01_#,ball_#",
     "pelvis,spine_05,head,hand_#,foot_#,ball_#"},
    /* Mixamo */
    {"Left", "Right",
     "Hips,Spine,Spine1,Spine2,Neck,HeadTop_End,Head,#Eye,#Arm,#ForeArm,#HandThumb1,#HandMiddle1,"
     "#Hand,#UpLeg,#Leg,#Foot,#Toe_End,#ToeBase",
     "Hips,Spine2,Head,#Hand,#Foot,#ToeBase"},
    /* VRM */
    {"left", "right", "hips,spine,chest,upperChest,head,#LowerArm,#Hand,#LowerLeg,#Foot,#Toes",
     "hips,upperChest,head,#Hand,#Foot,#Toes"},
    /* VRoid */
    {"L", "R",
     "Root,J_Bip_C_Hips,J_Bip_C_Chest,J_Bip_C_UpperChest,J_Sec_#_Bust1,J_Bip_C_Head,J_Adj_#_"
     "FaceEye,"
     "J_Bip_#_LowerArm,J_Bip_#_Hand,J_Bip_#_Little1,J_Bip_#_Foot,J_Bip_#_ToeBase",
     "J_Bip_C_Hips,J_Bip_C_UpperChest,J_Bip_C_Head,J_Bip_#_Hand,J_Bip_#_Foot,J_Bip_#_ToeBase"},
    /* Rigify, with its controls */
    {"L", "R",
     "root,torso,hips,chest,head,MCH-ROT-head,spine_fk.003,tweak_spine,hand_ik.#,hand_fk.#,palm.#,"
     "MCH-hand_tweak.#,foot_ik.#,toe.#,ORG-spine,ORG-spine.006,ORG-hand.#,ORG-foot.#,ORG-heel.02.#,"
     "DEF-pelvis.#,DEF-spine,DEF-spine.001,DEF-spine.003,DEF-spine.005,DEF-spine.006,DEF-forehead.#"
     ","
     "DEF-forearm.#.001,DEF-palm.01.#,DEF-hand.#,DEF-foot.#,DEF-toe.#",
     "DEF-spine,DEF-spine.003,DEF-spine.006,DEF-hand.#,DEF-foot.#,DEF-toe.#"},
    /* Rigify's metarig */
    {"L", "R", "spine,spine.001,spine.003,spine.004,spine.006,pelvis.#,hand.#,foot.#,toe.#",
     "spine,spine.003,spine.006,hand.#,foot.#,toe.#"},
    /* Biped */
    {"L", "R",
     "Bip01,Bip01 Footsteps,Bip01 Pelvis,Bip01 Spine,Bip01 Spine2,Bip01 HeadNub,Bip01 Head,"
     "Bip01 # ForeTwist,Bip01 # Hand,Bip01 # Finger0,Bip01 # Foot,Bip01 # Toe01,Bip01 # Toe0",
     "Bip01 Pelvis,Bip01 Spine2,Bip01 Head,Bip01 # Hand,Bip01 # Foot,Bip01 # Toe0"},
    /* Character Creator */
    {"L", "R",
     "RL_BoneRoot,CC_Base_Hip,CC_Base_Pelvis,CC_Base_#_Foot,CC_Base_#_ToeBaseShareBone,"
     "CC_Base_#_BigToe1,CC_Base_#_ToeBase,CC_Base_Waist,CC_Base_Spine02,CC_Base_Head,"
     "CC_Base_#_ElbowShareBone,CC_Base_#_Hand",
     "CC_Base_Hip,CC_Base_Spine02,CC_Base_Head,CC_Base_#_Hand,CC_Base_#_Foot,CC_Base_#_ToeBase"},
    /* Daz, and its Genesis 8 and 9 */
    {"l", "r", "hip,abdomen,chest,head,#ForeArm,#Hand,#Mid1,#Shin,#Foot",
     "hip,chest,head,#Hand,#Foot,-"},
    {"l", "r",
     "hip,pelvis,#Foot,#Metatarsals,#SmallToe1,#Toe,abdomenUpper,chestLower,chestUpper,"
     "#ForearmBend,#ForearmTwist,#Hand,#Carpal1,head",
     "hip,chestUpper,head,#Hand,#Foot,#Toe"},
    {"l", "r", "hip,pelvis,#_foot,#_bigtoe1,#_toes,spine1,spine4,#_hand_anchor,#_hand,head",
     "hip,spine4,head,#_hand,#_foot,#_toes"},
    /* CMU, as recorded and as converted for 3ds Max */
    {"l", "r", "root,#hipjoint,#foot,#toes,lowerback,upperback,thorax,head,#radius,#wrist,#hand",
     "-,thorax,head,#hand,#foot,#toes"},
    {"Left", "Right", "Hips,#Hip,#Knee,#Ankle,#Toe,Chest,Chest2,Head,#Elbow,#Wrist",
     "Hips,Chest2,Head,#Wrist,#Ankle,#Toe"},
    /* SMPL */
    {"left", "right", "pelvis,#_hip,#_ankle,#_foot,spine3,head,#_elbow,#_wrist",
     "pelvis,spine3,head,#_wrist,#_ankle,#_foot"},
    /* No word breaks; a forefoot; no spine */
    {"LEFT", "RIGHT", "HIPS,FOREHEAD,HEAD,#HANDINDEX1,#HAND,#FOREFOOT,#FOOT",
     "HIPS,HIPS,HEAD,#HAND,#FOOT,#FOREFOOT"},
    /* No hands */
    {"L", "R", "Hips,Torso,Head,EyeBall.#,LowerArm.#,Palm2.#,Palm1.#,Thumb.#,Foot.#",
     "Hips,Torso,Head,Palm1.#,Foot.#,-"},
    {"l", "r",
     "hips,head,upperarm.#,lowerarm_twist.#,lowerarm.#,handIK.#,handslot.#,handle.#,IK-foot.#,"
     "control-toe-roll.#,foot.#",
     "hips,hips,head,lowerarm.#,foot.#,-"},
    /* Accessories */
    {"l", "r",
     "chest_jiggle,chest_armor,armor_chest,DEF-head_hat,def_hand_cuff_#,def_cuff_hand_#,pelvis,"
     "spine_05,head,hand_#,foot_#,toe_cap_#,DEF-spine.006_cape",
     "pelvis,spine_05,head,hand_#,foot_#,-"},
    {"L", "R", "Chest_Pouch,Bip01 Pelvis,Bip01 Spine2,Bip01 Head,Bip01 # Hand,Bip01 # Foot",
     "Bip01 Pelvis,Bip01 Spine2,Bip01 Head,Bip01 # Hand,Bip01 # Foot,-"},
    {"Left", "Right", "Hips,Spine,Head,#Hand,#Ankle_Strap,Strap_#Ankle,#Foot",
     "Hips,Spine,Head,#Hand,#Foot,-"},
    {"L", "R", "DEF-head_hat,spine,spine.003,spine.006,hand.#,foot.#",
     "spine,spine.003,spine.006,hand.#,foot.#,-"},
    {"l", "r", "hip,head,#_hand_anchor,#_forearm,#_palm,#_foot", "hip,hip,head,#_palm,#_foot,-"},
    {"Left", "Right", "Hips,Head,#HandPinkie1,#HandPointer1,#ForeArm,#Foot",
     "Hips,Hips,Head,#ForeArm,#Foot,-"},
    /* Suffixes and letters, which mark no accessory */
    {"l", "r", "hips_skin,chest_pad_skin,spine_skin,head_skin,hand_#_skin,foot_#_skin",
     "hips_skin,spine_skin,head_skin,hand_#_skin,foot_#_skin,-"},
    {"L", "R", "Hips,SpineA,Head_M,Wrist_#,Ankle_#", "Hips,SpineA,Head_M,Wrist_#,Ankle_#,-"},
    /* An exporter's index after each name */
    {"L", "R", "spine_00,spine.001_01,spine.003_03,spine.005_05,spine.006_06,hand.#_010,foot.#_011",
     "spine_00,spine.003_03,spine.006_06,hand.#_010,foot.#_011,-"},
    {"L", "R", "spine_012,spine.003_015,spine.006_018,hand.#_020,foot.#_021",
     "spine_012,spine.003_015,spine.006_018,hand.#_020,foot.#_021,-"},
    {"Left", "Right", "Hips_02,Spine_03,Spine1_04,Spine2_05,Head_07,#Hand_011,#Foot_060",
     "Hips_02,Spine2_05,Head_07,#Hand_011,#Foot_060,-"},
};

static void add_names(skeleton *bones, const char *prefix, const char *list, const char *side) {
    while (*list) {
        ck_assert_uint_lt(bones->count, MAX_NAMES);
        char *name = bones->text[bones->count];
        int size = (int)strcspn(list, ",");
        int before = (int)strcspn(list, "#");
        if (before < size) {
            snprintf(name, NAME_SIZE, "%s%.*s%s%.*s", prefix, before, list, side, size - before - 1,
                     list + before + 1);
        } else {
            snprintf(name, NAME_SIZE, "%s%.*s", *list == '-' ? "" : prefix, size, list);
        }
        bones->names[bones->count++] = name;
        list += size + (list[size] == ',');
    }
}

static void assert_parts(const skeleton *bones, const spi_rig *rig, const spi_rig_side *side,
                         const skeleton *wanted) {
    const int found[] = {rig->hips, rig->torso, rig->head, side->hand, side->foot, side->toe};
    for (size_t i = 0; i < SPI_COUNT(found); i++) {
        ck_assert_str_eq(found[i] == SPI_RIG_ABSENT ? "-" : bones->names[found[i]],
                         wanted->names[i]);
    }
}

static void assert_found(const convention *style, const char *prefix) {
    skeleton bones = {0};
    skeleton left = {0};
    skeleton right = {0};
    add_names(&bones, prefix, style->bones, style->left);
    add_names(&bones, prefix, style->bones, style->right);
    add_names(&left, prefix, style->parts, style->left);
    add_names(&right, prefix, style->parts, style->right);
    spi_rig rig;
    spi_error error;
    ck_assert_msg(spi_rig_find(bones.names, bones.count, &rig, &error), "%s", error.message);
    assert_parts(&bones, &rig, &rig.left, &left);
    assert_parts(&bones, &rig, &rig.right, &right);
}

TEST_EACH(each_convention_is_known, SPI_COUNT(conventions)) {
    assert_found(&conventions[_i], "");
}

TEST_EACH(a_prefix_changes_nothing, SPI_COUNT(conventions)) {
    const char *prefixes[] = {"mixamorig:", "Armature|rig1:", "Character1_", "Big_Boss_", "R_2_",
                              "IK_Test_",   "HeadHunter ",    "mixamorig",   "骨格_",     "\xff"};
    for (size_t i = 0; i < SPI_COUNT(prefixes); i++) {
        assert_found(&conventions[_i], prefixes[i]);
    }
}

/* Here `parts` is the hip and the knee. */
static const convention legs[] = {
    /* Unreal */
    {"l", "r",
     "ik_foot_#,VB thigh_#,thigh_twist_01_#,thigh_correctiveRoot_#,thigh_#,calf_knee_#,"
     "calf_twist_01_#,calf_#,ankle_bck_#,foot_#",
     "thigh_#,calf_#"},
    /* Mixamo, and CMU's conversions */
    {"Left", "Right", "#HipJoint,#UpLegRoll,#UpLeg,#Knee,#LegRoll,#Leg,#Foot", "#UpLeg,#Leg"},
    {"Left", "Right", "#HipJoint,#Hip,#Knee,#Ankle,#Toe", "#Hip,#Knee"},
    {"l", "r", "#hipjoint,#femur,#tibia,#foot,#toes", "#femur,#tibia"},
    /* VRM, Unity and VRoid */
    {"left", "right", "#LowerLeg,#UpperLeg,#Foot", "#UpperLeg,#LowerLeg"},
    {"Left", "Right", "# Upper Leg,# Lower Leg,# Foot", "# Upper Leg,# Lower Leg"},
    {"L", "R", "J_Sec_#_UpperLeg,J_Bip_#_UpperLeg,J_Bip_#_LowerLeg,J_Bip_#_Foot",
     "J_Bip_#_UpperLeg,J_Bip_#_LowerLeg"},
    /* Rigify */
    {"L", "R",
     "thigh_ik.#,thigh_fk.#,MCH-shin_ik.#,ORG-thigh.#,ORG-shin.#,ORG-foot.#,DEF-thigh.#.001,"
     "DEF-thigh.#,DEF-shin.#.001,DEF-shin.#,DEF-foot.#",
     "DEF-thigh.#,DEF-shin.#"},
    /* Biped, Character Creator, Daz, SMPL and KayKit */
    {"L", "R", "Bip01 #ThighTwist,Bip01 # Thigh,Bip01 # Calf,Bip01 # Foot",
     "Bip01 # Thigh,Bip01 # Calf"},
    {"L", "R", "CC_#_ThighTwist01,CC_#_Thigh,CC_#_KneeShareBone,CC_#_Calf,CC_#_Foot",
     "CC_#_Thigh,CC_#_Calf"},
    {"l", "r", "#Buttock,#ThighTwist,#ThighBend,#Shin,#Foot", "#ThighBend,#Shin"},
    {"left", "right", "#_hip,#_knee,#_ankle,#_foot", "#_hip,#_knee"},
    {"l", "r", "kneeIK.#,IK-foot.#,upperleg.#,lowerleg.#,foot.#", "upperleg.#,lowerleg.#"},
    /* A leg that is the thigh; no word breaks; a path; an exporter's index */
    {"Left", "Right", "#Leg,#Shin,#Foot", "#Leg,#Shin"},
    {"LEFT", "RIGHT", "#UPLEG,#LEG,#FOOT", "#UPLEG,#LEG"},
    {"l", "r", "a|thigh_#,a|b|calf_#,a|b|c|foot_#", "a|thigh_#,a|b|calf_#"},
    {"L", "R", "thigh.#.001_08,thigh.#_07,shin.#_09,foot.#_011", "thigh.#_07,shin.#_09"},
    /* Too few bones, too many, or a doubt */
    {"l", "r", "thigh_#,calf_twist_#,knee_pole_#,foot_#", "-,-"},
    {"l", "r", "leg_#,foot_#", "-,-"},
    {"l", "r", "hip_#,leg_#,knee_#,foot_#", "-,-"},
    {"l", "r", "thigh_#,upperleg_#,calf_#,foot_#", "-,-"},
    {"l", "r", "thigh_#,calf_#,ankle_#,foot_#,toe_#", "-,-"},
    {"L", "R", "# Thigh,# Calf,# HorseLink,# Foot", "-,-"},
};

static void assert_leg(const skeleton *bones, spi_rig_leg leg, const skeleton *wanted) {
    ck_assert_str_eq(leg.hip == SPI_RIG_ABSENT ? "-" : bones->names[leg.hip], wanted->names[0]);
    ck_assert_str_eq(leg.knee == SPI_RIG_ABSENT ? "-" : bones->names[leg.knee], wanted->names[1]);
}

TEST_EACH(a_hip_and_a_knee_are_found_where_the_names_leave_no_doubt, SPI_COUNT(legs)) {
    const convention *style = &legs[_i];
    const char *prefixes[] = {"", "mixamorig:", "Armature|rig1:", "Big_Foot_", "Leg_"};
    for (size_t i = 0; i < SPI_COUNT(prefixes); i++) {
        skeleton bones = {0};
        skeleton left = {0};
        skeleton right = {0};
        add_names(&bones, prefixes[i], "hips,head,hand_l,hand_r", "");
        add_names(&bones, prefixes[i], style->bones, style->left);
        add_names(&bones, prefixes[i], style->bones, style->right);
        add_names(&left, prefixes[i], style->parts, style->left);
        add_names(&right, prefixes[i], style->parts, style->right);
        spi_rig rig;
        ck_assert(spi_rig_find(bones.names, bones.count, &rig, NULL));
        assert_leg(&bones, rig.left.leg, &left);
        assert_leg(&bones, rig.right.leg, &right);
    }
}

TEST(a_prefix_is_found_among_many_bones_that_are_no_parts) {
    const char *names[] = {"Big_Hips",   "Big_Head", "Big_Hand_L", "Big_Hand_R", "Big_Foot_L",
                           "Big_Foot_R", "hair1",    "hair2",      "cape1",      "cape2"};
    spi_rig rig;
    ck_assert(spi_rig_find(names, SPI_COUNT(names), &rig, NULL));
    ck_assert_int_eq(rig.left.hand, 2);
    ck_assert_int_eq(rig.right.foot, 5);
}

TEST(an_accessory_does_not_stand_in_for_a_lacking_part) {
    const char *names[] = {"Hips",      "HeadTop",  "head_hat", "LeftHandAnchor",
                           "RightHand", "LeftFoot", "RightFoot"};
    spi_rig rig;
    spi_error error;
    ck_assert(!spi_rig_find(names, SPI_COUNT(names), &rig, &error));
    assert_contains(error.message, ": head, left hand;");
}

TEST(every_lacking_part_is_named) {
    const char *names[] = {"pelvis", "hand_l", "ik_hand_r", "index_01_r", "foot_r", "ik_foot_l"};
    spi_rig rig;
    spi_error error;
    ck_assert(!spi_rig_find(names, SPI_COUNT(names), &rig, &error));
    assert_contains(error.message, ": head, right hand, left foot;");
    ck_assert(!spi_rig_find(NULL, 0, &rig, &error));
    assert_contains(error.message,
                    ": hips or spine, head, left hand, right hand, left foot, right foot;");
}

TEST(of_two_bones_with_one_name_the_first_counts) {
    const char *names[] = {"hips",   "hEAD",   "Head",   "hand_l",
                           "hand_r", "foot_l", "foot_r", "HAND_L"};
    spi_rig rig;
    ck_assert(spi_rig_find(names, SPI_COUNT(names), &rig, NULL));
    ck_assert_int_eq(rig.head, 1);
    ck_assert_int_eq(rig.left.hand, 3);
}

TEST_EACH(strange_names_disturb_no_other, 8) {
    test_random random = {(uint64_t)_i};
    static char noise[20000];
    for (size_t i = 0; i + 1 < sizeof noise; i++) {
        noise[i] = (char)(_i == 0 ? '9' : 1 + random_below(&random, 255));
    }
    const char *names[] = {noise,  NULL,    "",      "頭",    "hips",
                           "head", "lHand", "rHand", "lFoot", "rFoot"};
    spi_rig rig;
    ck_assert(spi_rig_find(names, SPI_COUNT(names), &rig, NULL));
    ck_assert_int_eq(rig.head, 5);
    ck_assert_int_eq(rig.right.foot, 9);
}
