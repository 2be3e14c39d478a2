set(labels race)
set(restrictions no_import)
