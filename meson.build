project(
  'sixphase',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.0.0',
  # A parent project's -Werror is for its own code: its compiler may know warnings that ours does not.
  default_options: ['c_std=c11', 'warning_level=3', 'werror=false', 'buildtype=release'],
)

cc = meson.get_compiler('c')

# What differs between systems is in folders of these names.
on_windows = host_machine.system() == 'windows'
system = on_windows ? 'windows' : 'posix'

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DSPI_VERSION="@0@"'.format(meson.project_version()),
  # Fused multiply-adds would make the same commands give other events on other processors.
  '-ffp-contract=off',
  '-fno-math-errno',
  '-fno-trapping-math',
  '-fvisibility=hidden',
  cc.get_supported_arguments(
    '-Wconversion',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    # Zero is the default of every struct, so naming a few fields is the idiom.
    '-Wno-missing-field-initializers',
    # So is an enum with no name for a whole number, which may meet a float. Clang 19 would warn.
    '-Wno-enum-float-conversion',
  ),
  language: 'c',
)

if get_option('optimization') in ['2', '3']
  # GCC would work out early what a later branch may need. A frame's paths have no registers to
  # spare for that, so it costs them more than it saves.
  add_project_arguments(cc.get_supported_arguments('-fno-code-hoisting', '-fno-tree-pre'), language: 'c')
  # The copies for AVX2 may move structs 32 bytes at a time.
  add_project_arguments(cc.get_supported_arguments('-mmove-max=256', '-mstore-max=256'), language: 'c')
endif

if on_windows
  # Windows 10, as little of windows.h as can be, and C11's printf in place of msvcrt's.
  add_project_arguments(
    '-D_WIN32_WINNT=0x0A00',
    '-DWIN32_LEAN_AND_MEAN',
    '-DNOGDI',
    '-DNOMINMAX',
    '-D__USE_MINGW_ANSI_STDIO=1',
    # MinGW's isfinite and its kin narrow a double in a branch that they never take.
    cc.get_supported_arguments('-Wno-float-conversion'),
    language: 'c',
  )
endif

# A DLL has no "lib" and no version in its name.
shared_naming = on_windows ? {'name_prefix': ''} : {'version': meson.project_version(), 'soversion': 0}

# Headers are included by their path from here: "core/model/profile.h".
root = include_directories('.')

parts = get_option('parts')
if parts.length() == 0
  parts = meson.is_subproject() ? ['sdk'] : ['sdk', 'calibrate', 'server', 'cli']
endif
with_sdk = 'sdk' in parts
with_server = 'server' in parts
with_cli = 'cli' in parts
with_godot = 'godot' in parts
with_calibration = 'calibrate' in parts or with_cli or with_godot
if 'calibrate' in parts and not with_sdk
  error('the calibration library links the SDK: give -Dparts=sdk,calibrate')
endif
if with_server and on_windows
  error('the server runs only on Linux: give -Dparts=sdk,calibrate,cli')
endif
if on_windows and cc.get_id() == 'gcc' and get_option('b_lto')
  error('MinGW would optimize away what a DLL exports by its version script: give -Db_lto=false')
endif
with_programs = with_server or with_cli
with_checks = (get_option('tests') and not on_windows) or get_option('bench')
if with_checks and not (with_sdk and with_server and with_cli)
  error('the tests and the benchmark need every part: -Dparts=sdk,server,cli')
endif
with_remote = get_option('remote')
if with_programs and not with_remote
  error('-Dremote=false is for the SDK alone: give -Dparts=sdk too')
endif

# A part asks only for what it uses. What one folder alone uses is looked for there.
libm = cc.find_library('m', required: false)
if with_remote
  nghttp2 = dependency('libnghttp2')
  openssl = dependency('openssl', version: '>=3')
endif
if with_programs
  protoc = find_program('protoc')
  protobuf_c = dependency('libprotobuf-c')
endif
if with_server
  libuv = dependency('libuv')
endif
if with_calibration
  cglm = dependency('cglm', include_type: 'system').partial_dependency(includes: true, compile_args: true)
endif
if with_cli
  jansson = dependency('jansson')
endif

data_folder = get_option('datadir') / 'sixphase'

subdir('base')
if with_remote
  subdir('net')
endif
subdir('core')
subdir('proto')
if with_server
  subdir('server')
  sixphased = executable('sixphased', 'server/main.c', dependencies: server_dep, install: true)
endif
if with_sdk or with_cli or with_godot
  subdir('client')
endif
if with_cli
  sixphase = executable('sixphase', cli_main, c_args: cli_main_args, dependencies: cli_dep, install: true)
endif

subdir('man')

if get_option('tests') and on_windows
  subdir('tests/portable')
  subdir('tests/windows')
elif get_option('tests')
  subdir('tests')
endif
if with_checks
  subdir('tests/bench')
endif
