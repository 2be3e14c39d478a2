set(labels race)
