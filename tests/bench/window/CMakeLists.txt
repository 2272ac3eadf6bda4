if(TAKT_WINDOW)
  add_executable(bench-window)
  takt_sources(bench-window)
  target_link_libraries(bench-window PRIVATE takt_ui)
  # As the window itself. The linker would take unoptimized copies of inline functions from here for all.
  target_compile_options(bench-window PRIVATE -O1)
endif()
