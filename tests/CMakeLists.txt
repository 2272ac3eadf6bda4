find_package(Qt6 6.4 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)

# One test program from the sources in and below the current folder. `takt_suite(name libraries...)` builds
# bin/test-<name>, which runs every class that is registered with TAKT_TEST.
function(takt_suite name)
  add_executable(test-${name} ${PROJECT_SOURCE_DIR}/tests/support/main.cpp)
  takt_sources(test-${name})
  set_target_properties(test-${name} PROPERTIES AUTOMOC ON)
  target_link_libraries(test-${name} PRIVATE takt::engine Qt6::Test rapidcheck ${ARGN})
  # The tests' own code is not hot, and compiles several times faster this way.
  target_compile_options(test-${name} PRIVATE -O0)
  target_compile_definitions(test-${name} PRIVATE TAKT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  add_test(NAME ${name} COMMAND test-${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600 ENVIRONMENT "QT_QPA_PLATFORM=offscreen;RC_PARAMS=seed=1")
endfunction()

file(GLOB_RECURSE suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  if(folder AND (TAKT_WINDOW OR NOT folder MATCHES "^ui"))
    add_subdirectory(${folder})
  endif()
endforeach()
