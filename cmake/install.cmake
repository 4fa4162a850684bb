if(NOT TARGET scrutineer)
  return()
endif()

include(GNUInstallDirs)

if(WIN32)
  enable_language(RC)
  configure_file(${PROJECT_SOURCE_DIR}/packaging/windows/scrutineer.rc.in ${PROJECT_BINARY_DIR}/scrutineer.rc @ONLY)
  add_library(windows_resources OBJECT ${PROJECT_BINARY_DIR}/scrutineer.rc)
  set_property(TARGET windows_resources PROPERTY COMPILE_OPTIONS "")
  set_property(SOURCE ${PROJECT_BINARY_DIR}/scrutineer.rc
    PROPERTY OBJECT_DEPENDS ${PROJECT_SOURCE_DIR}/packaging/windows/scrutineer.manifest)
  target_sources(scrutineer PRIVATE $<TARGET_OBJECTS:windows_resources>)
endif()

install(TARGETS scrutineer)
install(FILES ${PROJECT_SOURCE_DIR}/README.md TYPE DOC OPTIONAL)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/schemas/ DESTINATION ${CMAKE_INSTALL_DATADIR}/scrutineer/schemas
  FILES_MATCHING PATTERN "*.json")

if(NOT CMAKE_CROSSCOMPILING)
  install(FILES ${PROJECT_SOURCE_DIR}/packaging/completion.bash
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME scrutineer)
  install(FILES ${PROJECT_SOURCE_DIR}/packaging/completion.zsh
    DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions RENAME _scrutineer)

  # Made from the program's own help, at the last moment, so that the two cannot differ.
  install(CODE "execute_process(COMMAND [[${PROJECT_SOURCE_DIR}/packaging/man-page]] [[$<TARGET_FILE:scrutineer>]]
    OUTPUT_FILE [[${PROJECT_BINARY_DIR}/scrutineer.1]] COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES ${PROJECT_BINARY_DIR}/scrutineer.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()
