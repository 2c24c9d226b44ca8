# A player's machine may have any version of the libraries that the SDK uses, or none, and an engine
# may export its own under the same names. So they are linked into each library that a game gets,
# whose list of exports then hides them.
#
#   bundled          whether they are
#   bundle_dep       for a shared library, first: the system's are then left out as not needed
#   bundle_objects   for a prelink, before our archives
#   bundle_archives  for a prelink, after ours; and for a shared library's link_depends

bundled = false
bundle_dep = declare_dependency()
bundle_objects = []
bundle_archives = []

if not with_remote or host_machine.system() != 'linux' or get_option('bundle').disabled()
  subdir_done()
endif

found_archives = {}
missing_archives = []
foreach package, dep : {'libnghttp2': nghttp2, 'libcares': cares, 'openssl': openssl}
  if dep.type_name() != 'pkgconfig'
    missing_archives += package + '.pc'
    continue
  endif
  # What an archive needs in turn differs between systems: OpenSSL's may need zlib's and zstd's.
  description = dep.get_variable('pcfiledir') / package + '.pc'
  flags = run_command('pkg-config', '--static', '--libs-only-l', description, check: true).stdout()
  foreach flag : flags.split()
    if flag in ['-ldl', '-lm', '-lpthread', '-lrt']
      continue
    endif
    name = 'lib@0@.a'.format(flag.substring(2))
    path = dep.get_variable('libdir') / name
    if not import('fs').is_file(path)
      path = run_command(cc.cmd_array(), '-print-file-name=' + name, check: true).stdout().strip()
    endif
    if path != name
      found_archives += {name: path}
    elif name not in missing_archives
      missing_archives += name
    endif
  endforeach
endforeach

if missing_archives.length() > 0
  lack = 'the SDK cannot keep its libraries to itself without ' + ', '.join(missing_archives)
  cure = 'Install them, or give -Dbundle=disabled.'
  if get_option('bundle').enabled()
    error(lack + '.', cure)
  endif
  warning(lack + ', so it may clash with an engine that has its own.', cure)
  subdir_done()
endif

# Some are compiled for programs, which take a copy of stderr as they load. A library cannot, so they
# are given ours. The linker refuses anything else that is not fit for one.
bundle_flags = ['-Wl,--gc-sections', '-Wl,-z,text']
foreach name, path : found_archives
  archive = custom_target(
    input: path,
    output: name,
    command: [find_program('objcopy'), '--redefine-sym=stderr=spi_stderr_copy', '@INPUT@', '@OUTPUT@'],
  )
  bundle_archives += archive
  bundle_flags += archive.full_path()
endforeach

bundle_support = static_library(
  'bundle_support',
  files('private_openssl.c', 'stderr_copy.c'),
  include_directories: root,
  dependencies: openssl.partial_dependency(includes: true, compile_args: true),
  pic: true,
)
bundle_needs = [dependency('dl'), dependency('threads')] # parts of the C library

bundled = true
bundle_objects = bundle_support.extract_all_objects(recursive: false)
bundle_dep = declare_dependency(link_whole: bundle_support, link_args: bundle_flags, dependencies: bundle_needs)
