sluice_library(SluicePatterns
  PatternRemarks.cpp
  Patterns.cpp
  PdlPatterns.cpp)

sluice_library(SluiceBlobReclaimer
  BlobReclaimer.cpp
  LINK_LIBS
  SluiceInterfaces
  SluicePatterns)

sluice_library(SluiceSymbols
  Symbols.cpp)

sluice_library(SluiceInterfaces
  Attributes.cpp
  Broadcasting.cpp
  Constants.cpp
  Evaluation.cpp
  Folding.cpp
  Runtime.cpp
  ShapeRules.cpp
  Splats.cpp
  Table.cpp
  Validity.cpp
  LINK_LIBS
  SluiceTensor)
