if(TAKT_WINDOW)
  add_executable(bench-editing main.cpp)
  target_link_libraries(bench-editing PRIVATE takt_ui)
endif()
