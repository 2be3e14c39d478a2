set(restrictions no_compute+no_import+no_in_place cpu_scaling)
