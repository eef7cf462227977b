suites += {'name': 'window', 'sources': files('window_test.c', 'onlooker.c'), 'dependencies': dependency('x11')}
suites += {'name': 'outpost', 'sources': files('outpost_test.c', 'bot.c')}
suites += {'name': 'round', 'sources': files('round_test.c', 'bot.c')}
suites += {'name': 'touch', 'sources': files('touch_test.c', 'bot.c')}
suites += {'name': 'swaps', 'sources': files('swaps_test.c', 'bot.c', 'ledger.c')}
