#include "client/godot/extension/leg.h"

#include <string.h>

#define LOOSENING_SECONDS 0.06f

static bool is_below(const spi_gd_pose *pose, int bone, int ancestor) {
    int64_t index = pose->bones[bone].index;
    while (index >= 0 && index != pose->bones[ancestor].index) {
        int64_t child = index;
        SPI_GD_CALL(pose->skeleton, Skeleton3D_get_bone_parent, &index, &child);
    }
    return index >= 0;
}

void spi_gd_leg_open(spi_gd_leg *leg, const sp_foot *foot, spi_gd_pose *pose) {
    const sp_point *last = &foot->points[foot->point_count - 1];
    *leg = (spi_gd_leg){spi_gd_pose_find(pose, foot->hip),
                        spi_gd_pose_find(pose, foot->knee),
                        spi_gd_pose_find(pose, foot->points[0].bone),
                        spi_gd_pose_find(pose, last->bone),
                        spi_gd_vector_of(last->offset),
                        .turn.w = 1};
    pose->bones[leg->ankle].turns = true;
    if (leg->hip >= 0 && leg->knee >= 0 && is_below(pose, leg->knee, leg->hip)) {
        pose->bones[leg->hip].turns = true;
        pose->bones[leg->knee].turns = true;
        leg->attached = is_below(pose, leg->ankle, leg->knee);
    } else {
        leg->hip = leg->knee = -1;
    }
}

spi_gd_vector spi_gd_leg_toe(const spi_gd_leg *leg, const spi_gd_pose *pose) {
    return spi_gd_add(pose->positions[leg->toe],
                      spi_gd_rotate(pose->rotations[leg->toe], leg->toe_offset));
}

void spi_gd_leg_remember(spi_gd_leg *leg, const spi_gd_pose *pose,
                         const spi_gd_transform *component, double time) {
    leg->sightings[leg->sighting_count++ % SPI_GD_LEG_MEMORY] =
        (spi_gd_sighting){time, spi_gd_leg_toe(leg, pose), *component};
}

void spi_gd_leg_take(spi_gd_leg *leg, const sp_foot_offset *answer) {
    leg->planted = answer->planted;
    leg->offset = spi_gd_vector_of(answer->offset);
    leg->turn = spi_gd_turn_of(answer->turn);
    leg->anchored = false;
    for (size_t i = 0; leg->planted && i < leg->sighting_count && i < SPI_GD_LEG_MEMORY; i++) {
        const spi_gd_sighting *then = &leg->sightings[i];
        if (then->time == answer->time) {
            leg->anchor = spi_gd_place(&then->component, spi_gd_add(then->toe, leg->offset));
            leg->anchored = true;
        }
    }
}

void spi_gd_leg_loosen(spi_gd_leg *leg, bool attacks, double seconds) {
    float change = (float)seconds / LOOSENING_SECONDS;
    leg->freedom = attacks && !leg->planted ? fminf(leg->freedom + change, 1)
                                            : fmaxf(leg->freedom - change, 0);
}

void spi_gd_leg_forget(spi_gd_leg *leg) {
    leg->sighting_count = 0;
    spi_gd_leg_take(leg, &(sp_foot_offset){.turn[3] = 1});
}

/* A late offset would leave in all the slide since, so a planted toe is aimed at its anchor. Its
 * height is left to the clip, which may have lifted it meanwhile. */
static spi_gd_vector offset_now(const spi_gd_leg *leg, spi_gd_vector toe,
                                const spi_gd_transform *component) {
    if (!leg->anchored) {
        return leg->offset;
    }
    spi_gd_transform from_world = spi_gd_invert(component);
    spi_gd_vector offset = spi_gd_subtract(spi_gd_place(&from_world, leg->anchor), toe);
    offset.y = leg->offset.y;
    return offset;
}

/* Turns a bone, and all below it, by `turn` in component space. */
static void turn_bone(const spi_gd_pose *pose, int bone, spi_gd_turn turn) {
    const int64_t *index = &pose->bones[bone].index;
    spi_gd_turn whole = pose->rotations[bone];
    spi_gd_turn local;
    SPI_GD_CALL(pose->skeleton, Skeleton3D_get_bone_pose_rotation, &local, index);
    local = spi_gd_chain(local, spi_gd_chain(spi_gd_undo(whole), spi_gd_chain(turn, whole)));
    SPI_GD_CALL(pose->skeleton, Skeleton3D_set_bone_pose_rotation, NULL, index, &local);
}

/* `bone` is the foot's pose in the skeleton, from before its leg was bent. */
static void move_foot(const spi_gd_leg *leg, const spi_gd_pose *pose, spi_gd_transform bone,
                      spi_gd_vector ankle, spi_gd_turn by) {
    spi_gd_transform turn = spi_gd_transform_of(by, (spi_gd_vector){0});
    bone = spi_gd_compose(&pose->to_component, &bone);
    bone = spi_gd_compose(&turn, &bone);
    bone.origin = ankle;
    bone = spi_gd_compose(&pose->to_skeleton, &bone);
    SPI_GD_CALL(pose->skeleton, Skeleton3D_set_bone_global_pose, NULL,
                &pose->bones[leg->ankle].index, &bone);
}

/* Returns where the ankle has got to. */
static spi_gd_vector bend(const spi_gd_leg *leg, const spi_gd_pose *pose, spi_gd_vector target,
                          spi_gd_turn turn, spi_gd_vector forward) {
    sp_leg straight = SP_DEFAULT(sp_leg);
    memcpy(straight.hip, &pose->positions[leg->hip], sizeof straight.hip);
    memcpy(straight.knee, &pose->positions[leg->knee], sizeof straight.knee);
    memcpy(straight.ankle, &pose->positions[leg->ankle], sizeof straight.ankle);
    memcpy(straight.target, &target, sizeof straight.target);
    memcpy(straight.knee_hint, &forward, sizeof straight.knee_hint);
    sp_bent_leg bent = SP_DEFAULT(sp_bent_leg);
    if (sp_bend_leg(&straight, &bent) != SP_OK) {
        return pose->positions[leg->ankle];
    }
    spi_gd_turn thigh = spi_gd_turn_of(bent.thigh_turn);
    spi_gd_turn shin = spi_gd_turn_of(bent.shin_turn);
    turn_bone(pose, leg->hip, thigh);
    turn_bone(pose, leg->knee, spi_gd_chain(spi_gd_undo(thigh), shin));
    if (leg->attached) {
        turn_bone(pose, leg->ankle, spi_gd_chain(spi_gd_undo(shin), turn));
    }
    return spi_gd_vector_of(bent.ankle);
}

void spi_gd_leg_plant(const spi_gd_leg *leg, const spi_gd_pose *pose, const spi_gd_travel *travel,
                      spi_gd_vector forward) {
    spi_gd_vector toe = spi_gd_leg_toe(leg, pose);
    spi_gd_vector offset = spi_gd_times(offset_now(leg, toe, &travel->placed), 1 - leg->freedom);
    spi_gd_turn turn = leg->turn;
    if (travel->judders) {
        turn = spi_gd_chain(spi_gd_rotation_of(&travel->to_shown), turn);
        offset = spi_gd_subtract(spi_gd_place(&travel->to_shown, spi_gd_add(toe, offset)), toe);
    }
    if (spi_gd_dot(offset, offset) == 0 && turn.y == 0) {
        return;
    }
    spi_gd_vector heel = spi_gd_rotate(turn, spi_gd_subtract(pose->positions[leg->ankle], toe));
    spi_gd_vector ankle = spi_gd_add(spi_gd_add(toe, heel), offset);
    if (leg->attached) {
        bend(leg, pose, ankle, turn, forward);
        return;
    }
    spi_gd_transform foot;
    SPI_GD_CALL(pose->skeleton, Skeleton3D_get_bone_global_pose, &foot,
                &pose->bones[leg->ankle].index);
    move_foot(leg, pose, foot, leg->hip < 0 ? ankle : bend(leg, pose, ankle, turn, forward), turn);
}
