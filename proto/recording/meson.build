recording_sources = files('reader.c', 'reply_fields.c', 'writer.c')
recording_uses = [base_dep, messages_dep, dependency('zlib')]

recording_dep = declare_dependency(
  link_with: static_library('recording', recording_sources, dependencies: recording_uses),
  dependencies: recording_uses,
)
