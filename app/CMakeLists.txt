add_subdirectory(cli)
if(TAKT_WINDOW)
  add_subdirectory(takt)
endif()
