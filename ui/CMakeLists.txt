# takt_ui
