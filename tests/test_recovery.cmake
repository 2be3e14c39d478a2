include(support/faulty_gpu.cmake)
