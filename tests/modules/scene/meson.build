foreach name : ['camera', 'effects', 'shapes', 'sprites', 'views']
  suites += {'name': name, 'sources': files(name + '_test.c', 'picture.c')}
endforeach
foreach name : ['markup', 'text']
  suites += {
    'name': name,
    'sources': files(name + '_test.c', 'picture.c'),
    'dependencies': dependency('fontconfig', include_type: 'system'),
  }
endforeach
suites += {'name': 'transform', 'sources': files('transform_test.c')}
