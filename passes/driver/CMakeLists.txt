sluice_library(SluiceDriver
  OptMain.cpp)
