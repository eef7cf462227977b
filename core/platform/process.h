// The clock, the signals and the standard error of this process.
#pragma once

#include <stdbool.h>

double clock_seconds(void); // From some fixed moment.
void sleep_until(double seconds);

// From now on Ctrl-C and SIGTERM only set a flag, and interrupt a blocked read. A second one ends the
// process.
void catch_interrupts(void);
bool interrupted(void);

void hush(bool on); // See tn_hush.
