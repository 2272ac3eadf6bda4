add_executable(takt main.cpp)
target_link_libraries(takt PRIVATE takt_ui)
