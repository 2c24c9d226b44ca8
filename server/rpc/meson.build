rpc_dep = declare_dependency(dependencies: [base_dep, grpc_dep, libuv])
