set(restrictions ${every_path} cpu_scaling)
