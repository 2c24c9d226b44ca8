page_assets = custom_target(
  input: files(
    'assets/api.js',
    'assets/controls.js',
    'assets/dom.js',
    'assets/facts.js',
    'assets/feed.js',
    'assets/feet.js',
    'assets/forecasts.js',
    'assets/foretold.js',
    'assets/history.js',
    'assets/hits.js',
    'assets/hitspans.js',
    'assets/icon.svg',
    'assets/index.html',
    'assets/lanes.js',
    'assets/learned.js',
    'assets/legend.js',
    'assets/list.js',
    'assets/main.js',
    'assets/moments.js',
    'assets/page.css',
    'assets/paint.js',
    'assets/pose.js',
    'assets/rows.js',
    'assets/session.js',
    'assets/slide.js',
    'assets/soles.js',
    'assets/strip.js',
    'assets/timeline.js',
    'assets/viewport.js',
    'assets/watch.js',
    'assets/words.js',
  ),
  output: 'assets.c',
  command: [find_program('bundle.sh'), files('../../../scripts/embed.sh'), '@INPUT@'],
  capture: true,
)

cli_sources += [page_assets, files('api.c', 'page.c', 'relay.c', 'response.c', 'verdicts.c', 'websocket.c')]
cli_sources += files('../commands/inspect.c')
cli_main_args += '-DSPI_WITH_PAGE'
cli_uses += [dependency('libmicrohttpd', include_type: 'system'), jansson, openssl]
