# A player's machine may have any version of our libraries, or none, and the engine may have loaded
# its own. So they are linked in, and nothing is exported but the entry point.

exports = meson.current_source_dir() / 'exports.map'
standalone_args = ['-Wl,--version-script=' + exports, '-Wl,--gc-sections', '-Wl,-z,text']
standalone_inputs = [exports]
standalone_sources = []

if with_remote
  # Debian compiles this archive for programs, which take a copy of stderr as they load. A library
  # cannot, so nghttp2 is given ours. The linker refuses anything else that is not fit for one.
  standalone_sources += files('stderr_copy.c')
  nghttp2_archive = custom_target(
    input: nghttp2.get_variable('libdir') / 'libnghttp2.a',
    output: 'libnghttp2.a',
    command: [find_program('objcopy'), '--redefine-sym=stderr=spi_stderr_copy', '@INPUT@', '@OUTPUT@'],
  )
  standalone_inputs += nghttp2_archive
  # These come before the SDK's shared libraries, which are then left out as not needed.
  standalone_args += [nghttp2_archive.full_path(), '-l:libcares.a', '-l:libssl.a', '-l:libcrypto.a']
  # OpenSSL leaves a destructor with each thread that used it, which must outlive Godot's dlclose.
  standalone_args += '-Wl,-z,nodelete'
endif

standalone_dep = declare_dependency(sources: standalone_sources, link_args: standalone_args)
