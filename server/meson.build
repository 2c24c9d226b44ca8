subdir('rpc')
subdir('ops')
subdir('services')
