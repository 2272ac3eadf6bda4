takt_suite(study)
