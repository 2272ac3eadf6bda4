takt_suite(floor takt_ui)
