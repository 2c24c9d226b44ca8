if with_remote
  subdir('channel')
endif
subdir('linking')
subdir('sdk')
if with_calibration
  subdir('clips/motion')
  subdir('calibration')
endif
if with_cli
  subdir('clips')
  subdir('cli')
endif
if with_sdk and not meson.is_subproject()
  subdir('examples')
endif
if with_godot
  subdir('godot')
endif
