sluice_library(SluicePatterns
  Patterns.cpp)

sluice_library(SluiceSymbols
  Symbols.cpp)

sluice_library(SluiceInterfaces
  Constants.cpp
  Evaluation.cpp
  Folding.cpp
  ShapeRules.cpp
  Table.cpp
  LINK_LIBS
  SluiceTensor)
