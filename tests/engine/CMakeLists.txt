takt_suite(engine)
