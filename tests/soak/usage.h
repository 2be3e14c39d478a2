/* What this process holds. */
#ifndef VIDWALL_TEST_USAGE_H
#define VIDWALL_TEST_USAGE_H

long resident_kib(void);

#ifndef _WIN32
/* Allocated with malloc and not freed. */
long heap_kib(void);
long open_descriptors(void);
long running_threads(void);
#endif

#endif
