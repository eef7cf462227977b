foreach name : ['archive', 'command', 'components', 'definitions', 'json', 'loop', 'modules', 'order', 'reload', 'world']
  suites += {'name': name, 'sources': files(name + '_test.c')}
endforeach
test_modules += {'name': 'tracer', 'sources': files('modules/tracer.c')}
