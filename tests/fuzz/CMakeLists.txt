takt_suite(fuzz)

# As `./dev fuzz` configures it.
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(fuzz entry.cpp mutation.cpp readers.cpp)
  target_link_libraries(fuzz PRIVATE takt::engine)
  target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
endif()
