sluice_library(SluiceInspection
  Graphviz.cpp
  PassRecorder.cpp
  PassReport.cpp
  PatternSwitch.cpp
  PCH SluiceTFGraphPch
  LINK_LIBS
  SluiceExecutorDialect
  SluicePatterns)
