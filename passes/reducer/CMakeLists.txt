sluice_library(SluiceReducer
  ReduceMain.cpp
  Reducer.cpp
  LINK_LIBS
  SluiceDriver)
