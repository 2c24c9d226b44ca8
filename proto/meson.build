subdir('sixphase/v1')
subdir('wire')

if not with_programs
  subdir_done()
endif

# protobuf-c's types for our messages: #include "sixphase/v1/analyzer.pb-c.h".
generated = include_directories('.', is_system: true)
messages_dep = declare_dependency(
  link_with: static_library(
    'messages',
    message_sources,
    message_headers,
    include_directories: generated,
    dependencies: protobuf_c,
    c_args: '-w',
  ),
  sources: message_headers,
  include_directories: generated,
  dependencies: protobuf_c,
)

subdir('messages')
subdir('recording')
if with_cli
  subdir('json')
endif
