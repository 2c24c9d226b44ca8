/* Euler angles and quaternions, in double precision. */
#ifndef SPI_CLIPS_FBX_ROTATION_H
#define SPI_CLIPS_FBX_ROTATION_H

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

typedef struct spi_fbx_turn {
    double v[3];
    double w;
} spi_fbx_turn;

#define SPI_FBX_NO_TURN ((spi_fbx_turn){.w = 1})

/* The angles are about x, y and z, whatever the order. */
spi_fbx_turn spi_fbx_turn_of(const double degrees[3], spi_fbx_order order);
void spi_fbx_angles_of(spi_fbx_turn turn, spi_fbx_order order, double degrees[3]);

/* `inner` and then `outer`. */
spi_fbx_turn spi_fbx_compose(spi_fbx_turn outer, spi_fbx_turn inner);

spi_fbx_turn spi_fbx_inverse(spi_fbx_turn turn);

/* By the shorter way. */
spi_fbx_turn spi_fbx_slerp(spi_fbx_turn from, spi_fbx_turn to, double share);

/* Where x, y and z go. */
void spi_fbx_axes_of(spi_fbx_turn turn, double axes[3][3]);

#endif
