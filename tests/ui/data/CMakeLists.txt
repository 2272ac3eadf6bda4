takt_suite(data-window takt_ui)
