wire_library = static_library('wire', files('any_field.c', 'events.c', 'profile.c'), dependencies: model_dep, pic: true)
wire_dep = declare_dependency(link_with: wire_library, dependencies: model_dep)
