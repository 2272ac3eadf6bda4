# Gives `target` every source file in and below the current folder.
#
# The files of a folder are compiled several at a time as one unit: parsing Qt's and Boost's headers is most of the
# work of both the compiler and the linter. So file-local names must be unique within a folder.
function(takt_sources target)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS *.hpp)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  target_sources(${target} PRIVATE ${headers} ${sources})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(MAKE_C_IDENTIFIER ${folder} folder)
    math(EXPR seen_${folder} "${seen_${folder}} + 1")
    math(EXPR unit "(${seen_${folder}} - 1) / 16")
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder}_${unit})
  endforeach()
endfunction()
