set(restrictions cpu_scaling)
