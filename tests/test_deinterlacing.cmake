set(restrictions no_compute)
