subdir('model/rig')
