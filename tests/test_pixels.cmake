set(restrictions ${every_path})
