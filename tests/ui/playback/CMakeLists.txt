takt_suite(playback takt_ui)
