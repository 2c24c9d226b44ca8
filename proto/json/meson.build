json_dep = declare_dependency(dependencies: [base_dep, protobuf_c])
