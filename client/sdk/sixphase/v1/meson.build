# nanopb's types for our messages. The folder mirrors the protos' own, which is where the generator
# looks for options and where the generated headers look for each other.
nanopb_generator = find_program('protoc-gen-nanopb')

nanopb_sources = []
nanopb_headers = []
foreach name : ['analyzer', 'command', 'event', 'profile']
  pair = custom_target(
    output: [name + '.pb.c', name + '.pb.h'],
    depend_files: [proto_files, files('event.options', 'profile.options')],
    command: [
      protoc,
      '--plugin=protoc-gen-nanopb=' + nanopb_generator.full_path(),
      '--proto_path=' + proto_root,
      '--nanopb_opt=-I' + meson.project_source_root() / 'client/sdk',
      '--nanopb_out=' + meson.project_build_root() / 'client/sdk',
      'sixphase/v1' / name + '.proto',
    ],
  )
  nanopb_sources += pair[0]
  nanopb_headers += pair[1]
endforeach
