json_dependencies = [base_dep, protobuf_c, jansson, libm]

json_dep = declare_dependency(
  link_with: static_library('json', files('number.c', 'print.c'), dependencies: json_dependencies),
  dependencies: json_dependencies,
)
