include(support/faulty_gpu.cmake)
set(labels race)
