json_sources = files('number.c', 'parse.c', 'print.c', 'scalar.c', 'syntax.c')
json_dependencies = [base_dep, decoding_dep, protobuf_c, jansson, libm]

json_dep = declare_dependency(
  link_with: static_library('json', json_sources, dependencies: json_dependencies),
  dependencies: json_dependencies,
)
