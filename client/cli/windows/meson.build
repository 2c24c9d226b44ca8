cli_main += import('windows').compile_resources('sixphase.rc', depend_files: 'sixphase.manifest')
cli_uses += [
  cc.find_library('winmm'),
  # The stack that Linux gives, where Windows would give 2 MiB.
  declare_dependency(link_args: '-Wl,--stack,@0@'.format(8 * 1024 * 1024)),
]
