sluice_library(SluicePatterns
  Patterns.cpp)
