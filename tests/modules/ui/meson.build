foreach topic : ['devices', 'menus', 'screens']
  suites += {'name': 'ui-' + topic, 'sources': files(topic + '_test.c', 'shop.c', '../scene/picture.c')}
endforeach
