modules += {
  'name': 'menus',
  'c_args': '-Os',
  'sources': [
    files('menus/module.c', 'menus/settings.c', 'menus/slots.c'),
    embed.process(
      'menus/pause-button.json', 'menus/pause.json', 'menus/question.json', 'menus/settings.json', 'menus/slots.json',
    ),
  ],
}
modules += {
  'name': 'ui',
  'c_args': '-Os', # A few hundred widgets a frame cost little either way.
  'sources': [
    files(
      'widgets/actions.c', 'widgets/build.c', 'widgets/check.c', 'widgets/devices.c', 'widgets/draw.c',
      'widgets/editor.c', 'widgets/functions.c', 'widgets/layout.c', 'widgets/module.c', 'widgets/operate.c',
      'widgets/paths.c', 'widgets/phrases.c', 'widgets/pointer.c', 'widgets/screen.c', 'widgets/sheets.c',
      'widgets/syntax.c', 'widgets/theme.c',
    ),
    embed.process('widgets/keyboard.json', 'widgets/theme.json'),
  ],
}
