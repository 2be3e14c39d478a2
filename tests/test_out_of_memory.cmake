include(support/failing_memory.cmake)
set(restrictions cpu_scaling)
