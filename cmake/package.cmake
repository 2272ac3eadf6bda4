# `cpack -G DEB` in the build folder. Debian's own triggers register the desktop entry, icon and file type.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Takt project" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION
    "Draw a model of queues, machines and people, watch it run, and compare designs.
Has the window, the command line takt-cli, examples, the manual and the C++ library.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Plugins and subprocesses are not linked, so they are not found by themselves.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, libqt6svg6")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-inter, shared-mime-info, hicolor-icon-theme")
# For programs that use the library.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "g++, cmake, libboost-dev, libcsv-dev, libexpat1-dev, libfmt-dev, libicu-dev, libxlsxwriter-dev, libzip-dev, zlib1g-dev")
include(CPack)
