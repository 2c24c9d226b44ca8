channel_dep = declare_dependency(dependencies: grpc_dep)
