subdir('rig')
