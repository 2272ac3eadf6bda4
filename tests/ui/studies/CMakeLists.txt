takt_suite(studies takt_ui)
