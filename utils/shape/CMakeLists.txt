sluice_library(SluiceShape
  Contraction.cpp
  Indexing.cpp
  Movement.cpp
  Shape.cpp
  Slicing.cpp
  Windows.cpp)
