subdir('grpc')
subdir('tls')
