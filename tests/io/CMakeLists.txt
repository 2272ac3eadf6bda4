takt_suite(io)
