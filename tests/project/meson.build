foreach name : ['arrows', 'headers', 'install']
  suites += {'name': name, 'sources': files(name + '_test.c')}
endforeach
suites += {'name': 'docs', 'sources': files('docs_test.c', 'examples.c', 'page.c')}
