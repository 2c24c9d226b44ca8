#include "core/analysis/reach.h"

#include "base/hints.h"

/* Of the leg's length: a knee that locks snaps. */
#define LONGEST_REACH 0.99f

/* Draws the offset towards the hip until the leg can reach an ankle that is so far from the hip
 * without it. */
static spi_vec within_reach(spi_vec offset, spi_vec ankle, float reach) {
    spi_vec wanted = spi_add(ankle, offset);
    spi_vec pull = spi_sub(spi_no_longer_than(wanted, reach), wanted);
    return spi_mul_add(offset, pull, spi_xyz(1, 1, 1));
}

SPI_RARE static spi_vec reach_for(spi_vec offset, spi_vec ankle, spi_vec turning, float reach,
                                  float longest) {
    spi_vec turned = within_reach(offset, spi_add(ankle, turning), reach);
    return within_reach(spi_dot(turned, turned) < longest * longest ? turned : offset, ankle,
                        reach);
}

spi_vec spi_keep_within_reach(spi_vec offset, const spi_pose *pose, const spi_foot *foot,
                              spi_vec toe, spi_vec up, float longest) {
    spi_vec hip = spi_pose_bone(pose, foot->hip);
    spi_vec thigh = spi_sub(spi_pose_bone(pose, foot->knee), hip);
    spi_vec ankle = spi_sub(spi_pose_bone(pose, foot->points[0].bone), hip);
    spi_vec heel = spi_sub(spi_add(ankle, hip), toe);
    spi_lanes lengths = spi_lanes3_norm(
        spi_lanes3_from(thigh, spi_sub(ankle, thigh), spi_add(ankle, offset), heel));
    float reach = LONGEST_REACH * (SPI_LANE(lengths, 0) + SPI_LANE(lengths, 1));
    if (SPI_LANE(lengths, 2) + 2 * fabsf(spi_w(offset)) * SPI_LANE(lengths, 3) <= reach) {
        return offset;
    }
    return reach_for(offset, ankle, spi_scale(spi_cross(up, heel), 2 * spi_w(offset)),
                     spi_maxf(reach, spi_length(ankle)), longest);
}
