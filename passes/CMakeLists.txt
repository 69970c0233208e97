add_subdirectory(driver)

sluice_library(SluiceRegistration
  Registration.cpp
  LINK_LIBS
  SluicePatterns
  SluiceTFDialect)
