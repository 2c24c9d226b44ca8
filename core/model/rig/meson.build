rig_library = static_library('rig', files('bone_name.c', 'leg_names.c', 'rig.c'), dependencies: base_dep, pic: true)
rig_dep = declare_dependency(link_with: rig_library, dependencies: base_dep)
