rival_protoc = [protoc, '--proto_path=' + proto_root]
rival_folder = meson.project_build_root() / 'tests/bench'

rival_messages = []
foreach name : ['analyzer', 'command', 'event', 'profile']
  rival_messages += custom_target(
    output: [name + '.pb.cc', name + '.pb.h'],
    depend_files: proto_files,
    command: [rival_protoc, '--cpp_out=' + rival_folder, 'sixphase/v1' / name + '.proto'],
  )
endforeach

rival_messages += custom_target(
  output: ['analyzer.grpc.pb.cc', 'analyzer.grpc.pb.h'],
  depend_files: proto_files,
  command: [
    rival_protoc,
    '--plugin=protoc-gen-grpc=' + find_program('grpc_cpp_plugin').full_path(),
    '--grpc_out=' + rival_folder,
    'sixphase/v1/analyzer.proto',
  ],
)
