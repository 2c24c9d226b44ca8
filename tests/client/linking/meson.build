if get_option('bundle').disabled()
  subdir_done()
endif

engine = declare_dependency(sources: 'own_libraries.c', include_directories: root, dependencies: dependency('dl'))
plugin_host = executable(
  'plugin_host',
  'plugin_host.c',
  dependencies: [engine, dependency('threads')],
  export_dynamic: true,
)

host_targets = [plugin_host]
host_commands = []
foreach kind, sdk : {'shared': sdk_dep, 'static': sdk_static_dep}
  host = executable(kind + '_host', 'host.c', 'game.c', dependencies: [engine, sdk], export_dynamic: true)
  plugin = shared_module(kind + '_plugin', 'game.c', include_directories: root, dependencies: sdk)
  host_targets += [host, plugin]
  host_commands += [
    '"\'@0@\'"'.format(host.full_path()),
    '"\'@0@\' \'@1@\'"'.format(plugin_host.full_path(), plugin.full_path()),
  ]
endforeach

# A header, so that the hosts are built before the test that runs them.
hosts_header = custom_target(
  output: 'hosts.h',
  command: ['echo', '#define TEST_HOSTS ' + ', '.join(host_commands)],
  capture: true,
  depends: host_targets,
)

suites += {'linking': {'sources': [files('hosts_test.c'), hosts_header], 'dependencies': []}}
test('sdk-stands-alone', find_program('stands_alone.sh'), args: libsixphase)
