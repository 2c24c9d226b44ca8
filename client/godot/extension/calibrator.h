/* SixphaseCalibrator, through which SixphaseCalibration reaches sixphase_calibrate.h.
 *
 *   add_bone(name, parent)             all of them first, each after its parent
 *   add_box(bone, least, greatest)
 *   add_clip(name, frame_time, poses)  an Array of each bone's Transform3D, frame after frame
 *   measure(rig)                       with a SixphaseProfile that describes some of the rig
 *
 * The last returns the findings of findings.h, or a String that says why there are none. */
#ifndef SPI_GODOT_CALIBRATOR_H
#define SPI_GODOT_CALIBRATOR_H

void spi_gd_register_calibrator(void);

#endif
