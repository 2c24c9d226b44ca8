/* Euler angles and quaternions, in double precision. */
#ifndef SPI_CLIPS_FBX_ROTATION_H
#define SPI_CLIPS_FBX_ROTATION_H

#include "client/clips/scene.h"

/* The axes in the order in which they are applied, numbered as in the file. */
typedef enum spi_fbx_order {
    SPI_FBX_XYZ,
    SPI_FBX_XZY,
    SPI_FBX_YZX,
    SPI_FBX_YXZ,
    SPI_FBX_ZXY,
    SPI_FBX_ZYX,
    SPI_FBX_ORDER_COUNT
} spi_fbx_order;

#define SPI_FBX_NO_TURN ((spi_turn){.w = 1})

/* The angles are about x, y and z, whatever the order. */
spi_turn spi_fbx_turn_of(const double degrees[3], spi_fbx_order order);
void spi_fbx_angles_of(spi_turn turn, spi_fbx_order order, double degrees[3]);

spi_turn spi_fbx_inverse(spi_turn turn);

/* By the shorter way. */
spi_turn spi_fbx_slerp(spi_turn from, spi_turn to, double share);

#endif
