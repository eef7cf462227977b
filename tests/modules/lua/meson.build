test_modules += {'name': 'lua-probe', 'sources': files('probe.c')}

foreach topic : ['callbacks', 'fields', 'limits', 'state']
  suites += {'name': 'lua-' + topic, 'sources': files(topic + '_test.c', 'stage.c')}
endforeach

# Lua itself says what the sandbox's library should answer.
suites += {
  'name': 'lua-library',
  'sources': files('library_test.c', 'stage.c'),
  'dependencies': dependency('lua5.4', include_type: 'system'),
}
