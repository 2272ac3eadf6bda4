# What `cmake --install` and the package hold. The component `library` is all that a program needs to link the engine.
include(CMakePackageConfigHelpers)

set_target_properties(takt_engine PROPERTIES EXPORT_NAME engine)
install(TARGETS takt_engine EXPORT takt-targets ARCHIVE COMPONENT library
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} ${CMAKE_INSTALL_INCLUDEDIR}/takt)
install(DIRECTORY engine/library/include/takt TYPE INCLUDE COMPONENT library)
install(DIRECTORY engine DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/takt COMPONENT library
        FILES_MATCHING PATTERN *.hpp PATTERN include EXCLUDE)
write_basic_package_version_file(takt-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT takt-targets NAMESPACE takt:: DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/takt COMPONENT library)
install(FILES cmake/takt-config.cmake ${PROJECT_BINARY_DIR}/takt-config-version.cmake
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/takt COMPONENT library)

install(TARGETS takt-cli)
install(FILES resources/man/takt-cli.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(DIRECTORY resources/examples DESTINATION ${CMAKE_INSTALL_DATADIR}/takt PATTERN build EXCLUDE)
install(DIRECTORY docs TYPE DOC)
install(FILES README.md TYPE DOC OPTIONAL)

if(TAKT_WINDOW)
  install(TARGETS takt)
  install(FILES resources/man/takt.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES resources/desktop/takt.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
  install(FILES resources/desktop/takt.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
  install(FILES resources/icons/takt.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
endif()

# It is linked to one MPI and must match a cluster's own, so it is installed only by `--component mpi`.
if(TARGET takt-mpi)
  install(TARGETS takt-mpi COMPONENT mpi EXCLUDE_FROM_ALL)
endif()
