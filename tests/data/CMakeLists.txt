takt_suite(data)
