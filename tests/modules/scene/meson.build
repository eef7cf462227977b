foreach name : ['camera', 'shapes', 'sprites']
  suites += {'name': name, 'sources': files(name + '_test.c', 'picture.c')}
endforeach
suites += {
  'name': 'text',
  'sources': files('text_test.c', 'picture.c'),
  'dependencies': dependency('fontconfig', include_type: 'system'),
}
suites += {'name': 'transform', 'sources': files('transform_test.c')}
