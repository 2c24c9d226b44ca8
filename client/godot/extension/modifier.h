/* SixphaseModifier3D: the half of the node Sixphase3D that runs in every frame. */
#ifndef SPI_GODOT_MODIFIER_H
#define SPI_GODOT_MODIFIER_H

void spi_gd_register_modifier(void);

#endif
