include(support/failing_memory.cmake)
set(restrictions no_in_place no_import cpu_scaling)
