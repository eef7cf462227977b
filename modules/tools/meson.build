modules += {'name': 'overlay', 'sources': files('overlay/overlay.c', 'overlay/page.c', 'overlay/problems.c')}
modules += {'name': 'console', 'sources': files('console/commands.c', 'console/input.c', 'console/module.c')}
modules += {
  'name': 'replay',
  'sources': files('replay/module.c', 'replay/play.c', 'replay/read.c', 'replay/record.c'),
}
modules += {'name': 'settings', 'sources': files('settings/settings.c', 'settings/store.c')}
modules += {'name': 'conformance', 'sources': conformance_sources}
