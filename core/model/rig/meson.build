rig_dep = declare_dependency(
  link_with: static_library('rig', files('bone_name.c', 'rig.c'), dependencies: base_dep),
  dependencies: base_dep,
)
