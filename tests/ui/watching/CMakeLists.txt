takt_suite(watching takt_ui)
