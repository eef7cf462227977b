# A mod that is ready to drop into mods/. The top folder makes the target, so that it lands beside the program.
watchtower_zip = {
  'input': files('watchtower/mod.json'),
  'output': 'watchtower.zip',
  'depfile': 'watchtower.d',
  'command': [find_program('zip-mod.sh'), '@INPUT@', '@OUTPUT@', '@DEPFILE@'],
  'build_by_default': true,
}
